"""A DNS server on loopback that plays a headless Kubernetes service."""

import socket
import socketserver
import struct
import threading
from contextlib import contextmanager

ADDRESS_RECORD = 1
HEADER_BYTES = 12


class _Answer(socketserver.BaseRequestHandler):
    def handle(self):
        query, channel = self.request
        name_end = query.index(0, HEADER_BYTES) + 1
        first_label = query[HEADER_BYTES + 1 :][: query[HEADER_BYTES]].decode()
        (kind,) = struct.unpack_from("!H", query, name_end)
        hosts = list(self.server.hosts.get(first_label, [])) if kind == ADDRESS_RECORD else []
        header = query[:2] + struct.pack("!5H", 0x8580, 1, len(hosts), 0, 0)
        records = (struct.pack("!HHHIH", 0xC000 | HEADER_BYTES, kind, 1, 0, 4) + socket.inet_aton(h) for h in hosts)
        channel.sendto(header + query[HEADER_BYTES : name_end + 4] + b"".join(records), self.client_address)


@contextmanager
def name_server(hosts):
    """`hosts` maps a name to a list of addresses, which may change. Yields a function that gives a gRPC target."""
    with socketserver.UDPServer(("127.0.0.1", 0), _Answer) as server:
        server.hosts = hosts
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield lambda name, port: f"dns://127.0.0.1:{server.server_address[1]}/{name}.test.:{port}"
        finally:
            server.shutdown()
