"""A gateway and two replicas of each service, under load from 16 clients, while things break."""

import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from tests.support import pdfs, word
from tests.support.names import name_server
from tests.support.product import eventually
from tests.support.servers import free_port
from tests.support.word import p

CLIENTS = 16
CLIENTS_PER_WORD_FILE = 2
PDFS_PER_CLIENT = 4
MOST_ROUNDS = 2000
PATIENCE = 180
pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux answers on all of 127.0.0.0/8")


class Load:
    """Each client edits a Word file that it shares, reads it back, and reads and renders a PDF, in rounds."""

    def __init__(self, gateway, folder):
        self._gateway, self._folder = gateway, folder
        self._over = threading.Event()
        self.rounds = [0] * CLIENTS
        for client in range(CLIENTS):
            word.write(self.word_file(client), p("end"))
            for copy in range(PDFS_PER_CLIENT):
                pdfs.write(folder / f"{client}-{copy}.pdf", pdfs.lines(f"Client {client}, copy {copy}"))

    def word_file(self, client):
        return self._folder / f"{client // CLIENTS_PER_WORD_FILE}.docx"

    def _work(self, client):
        with self._gateway.client() as product:
            for number in range(MOST_ROUNDS):
                if self._over.is_set():
                    break
                mark, copy = f"{client}/{number}", number % PDFS_PER_CLIENT
                product.edit(self.word_file(client), {"op": "replace_text", "find": "end", "replace": f"{mark} end"})
                assert mark in product.texts(self.word_file(client))[0].split()
                (page,) = product.call("pdf_read", path=f"{client}-{copy}.pdf")["pages"]
                assert f"Client {client}, copy {copy}" in page["text"]
                assert product.call("pdf_render_page", path=f"{client}-{copy}.pdf", page=1, scale=0.5)["width"] == 300
                # A new path is placed afresh, so every replica gets Word files sooner or later.
                product.call("docx_create", path=f"new/{client}-{number}.docx", paragraphs=[mark])
                self.rounds[client] += 1

    @contextmanager
    def running(self):
        with ThreadPoolExecutor(CLIENTS) as pool:
            self._clients = [pool.submit(self._work, client) for client in range(CLIENTS)]
            try:
                yield
            finally:
                self._over.set()
        for client in self._clients:
            client.result()

    def until(self, condition):
        def holds():
            for client in self._clients:
                assert not client.done(), client.result()
            return condition()

        eventually(holds, PATIENCE)

    def goes_on(self):
        """Waits until every client has finished the round that it is in."""
        before = list(self.rounds)
        self.until(lambda: all(now > then for now, then in zip(self.rounds, before, strict=True)))


def test_no_call_fails_and_every_edit_lands_once(servers, tmp_path):
    ports = {"docx": free_port(), "pdf": free_port()}
    hosts = {name: [] for name in ports}

    def add_replicas(host):
        flags = ("--workers", 1, "--connection-age", 2)
        added = [servers.service(name, *flags, host=host, port=port) for name, port in ports.items()]
        for name, replica in zip(ports, added, strict=True):
            replica.listening()
            hosts[name].append(host)
        return added

    def until_working(replicas):
        before = {replica: len(replica.logged("call")) for replica in replicas}
        load.until(lambda: all(len(replica.logged("call")) > calls for replica, calls in before.items()))

    first, second = add_replicas("127.0.0.1"), add_replicas("127.0.0.2")
    with name_server(hosts) as target:
        flags = [word for name, port in ports.items() for word in (f"--{name}-service", target(name, port))]
        gateway = servers.gateway(tmp_path, *flags).listening()
        load = Load(gateway, tmp_path)
        with load.running():
            until_working(first + second)

            for replica in first:
                replica.worker().kill()
            load.until(lambda: all(replica.logged("worker died") for replica in first))

            for replica in first:
                replica.process.kill()
                replica.process.wait()
            load.goes_on()
            for replica in first:
                replica.start()
            until_working(first)

            for replica in second:
                replica.process.terminate()
            assert [replica.process.wait(PATIENCE) for replica in second] == [0, 0]
            for replica in second:
                replica.start()
            until_working(second)

            until_working(add_replicas("127.0.0.3"))
            load.goes_on()

        with gateway.client() as product:
            files = {load.word_file(client) for client in range(CLIENTS)}
            landed = [mark for path in files for mark in product.texts(path)[0].split()[:-1]]
    made = [f"{client}/{number}" for client in range(CLIENTS) for number in range(load.rounds[client])]
    assert sorted(landed) == sorted(made)


def test_a_folders_files_are_spread_over_the_replicas(servers, tmp_path):
    port, hosts = free_port(), ["127.0.0.1", "127.0.0.2"]
    replicas = [servers.service("docx", "--workers", 1, host=host, port=port) for host in hosts]
    for number in range(40):
        word.write(tmp_path / f"{number}.docx", p(f"term {number}"))
    for replica in replicas:
        replica.listening()
    with name_server({"docx": hosts}) as target:
        gateway = servers.gateway(tmp_path, "--tools", "docx", "--docx-service", target("docx", port)).listening()
        with gateway.client() as product:
            assert len(product.collect("hits", "search_documents", query="term")) == 40
    assert all(replica.logged("call") for replica in replicas)
