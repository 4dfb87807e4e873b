"""Runs a service as a child process that is restarted when it dies and never outlives the gateway."""

import asyncio
import logging
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Collection, Mapping
from contextlib import suppress
from pathlib import Path

from docrelay.errors import Code, DocrelayError

LONGEST_SOCKET_FOLDER = 60  # a socket's whole path may have 103 bytes on macOS
RESTART_SECONDS = 0.2
MOST_RESTART_SECONDS = 30
READY_POLL_SECONDS = 0.01
STOP_SECONDS = 3
# Meant for a service that is run by hand, or no business of a parser.
WITHHELD_VARIABLES = ("DOCRELAY_TOKEN", "DOCRELAY_LINK_KEY", "DOCRELAY_TLS_", "DOCRELAY_HEALTH_LISTEN")
log = logging.getLogger(__name__)


def socket_folder() -> Path:
    """A new folder that only this user can enter."""
    usual = tempfile.gettempdir()
    return Path(tempfile.mkdtemp(prefix="docrelay-", dir=usual if len(usual) <= LONGEST_SOCKET_FOLDER else "/tmp"))


def remove_socket_folder(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)


class Child:
    def __init__(self, name: str, folder: Path, log_level: str) -> None:
        self._name = name
        self._socket = folder / name
        self._log_level = log_level
        self._process: subprocess.Popen[bytes] | None = None
        self.target = f"unix:{self._socket}"

    def start(self) -> subprocess.Popen[bytes]:
        if self._process is None or self._process.poll() is not None:
            self.release()
            self._socket.parent.mkdir(mode=0o700, exist_ok=True)  # /tmp may have been swept
            self._socket.unlink(missing_ok=True)
            environment = {name: value for name, value in os.environ.items() if not name.startswith(WITHHELD_VARIABLES)}
            program = [sys.executable, "-P", "-m", f"docrelay_{self._name}"]
            self._process = subprocess.Popen(
                [*program, "--child", "--listen", self.target, "--log-level", self._log_level],
                stdin=subprocess.PIPE,  # the lifeline: it closes however the gateway ends
                stdout=subprocess.DEVNULL,
                env=environment,
                start_new_session=True,
            )
        return self._process

    async def ready(self) -> None:
        process = self.start()
        while not self._socket.exists():
            if process.poll() is not None:
                raise DocrelayError(Code.UNAVAILABLE, f"The {self._name} service did not start. The log says why.")
            await asyncio.sleep(READY_POLL_SECONDS)

    async def supervise(self) -> None:
        pause = RESTART_SECONDS
        while True:
            await asyncio.sleep(pause)
            if self._process and (status := self._process.poll()) is not None:
                log.warning("service died; starting it again", extra={"child": self._name, "status": status})
                self.start()
                pause = min(2 * pause, MOST_RESTART_SECONDS)
            elif self._socket.exists():
                pause = RESTART_SECONDS

    def release(self) -> None:
        if self._process and self._process.stdin:
            if not self._socket.exists():  # still starting, so it has nothing to flush
                self._process.kill()
            self._process.stdin.close()

    def wait(self) -> None:
        if self._process:
            with suppress(subprocess.TimeoutExpired):
                self._process.wait(STOP_SECONDS)
            self._process.kill()
            self._process.wait()


def start_children(children: Mapping[str, Child], names: Collection[str]) -> None:
    """Ahead of their first call. One that is running is left alone."""
    for name in children.keys() & names:
        children[name].start()
