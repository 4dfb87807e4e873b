"""Keeps a long-running process that handles whole files from hoarding them.

Python's cycle collector counts objects, not bytes. A failed gRPC call leaves a small cycle that holds a whole file,
so left to itself the collector lets dozens of them pile up.
"""

import asyncio
import ctypes
import gc
import sys
from contextlib import suppress

from docrelay_runtime.limits import MB

BYTES_BETWEEN_COLLECTIONS = 16 * MB
M_ARENA_MAX = -8  # from glibc's malloc.h

_handled_bytes = 0


def use_one_heap() -> None:
    """glibc gives each thread a heap, and each heap keeps the room of the largest files that its thread has read."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).mallopt(M_ARENA_MAX, 1)


def start_up_is_over() -> None:
    """What is loaded by now lasts as long as the process, so no collection needs to look at it again."""
    gc.freeze()
    gc.enable()


def note_file(size: int) -> None:
    global _handled_bytes
    _handled_bytes += size


def collect_soon_if_due() -> None:
    """For the end of a call."""
    global _handled_bytes
    if _handled_bytes >= BYTES_BETWEEN_COLLECTIONS:
        _handled_bytes = 0
        asyncio.get_running_loop().call_soon(gc.collect)
