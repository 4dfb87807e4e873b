"""The child side of the worker pool: runs one job at a time until its service goes away."""

import gc
import os
import pickle
import resource
import signal
import socket
import struct
import sys
import threading
import time
from contextlib import suppress
from typing import IO, Any

from docrelay.errors import Code, DocrelayError
from docrelay_runtime.cache import Source
from docrelay_runtime.limits import MB, exceeded, limits
from docrelay_runtime.observability.logs import trace_without_values

# A request is two lengths, a pickled job, and the job's file unless the worker already holds it.
REQUEST_HEADER = struct.Struct("!qq")
REPLY_HEADER = struct.Struct("!q")
ALREADY_HELD = -1
# A job may leave a parsed document behind, as a cycle. Collecting the new objects finds it, unless the job was long
# enough for them to grow old; and only beside such a job is a full collection cheap.
YOUNG, ALL = 1, 2
FULL_COLLECTION_AFTER_SECONDS = 0.5
# Parsing makes objects by the hundred thousand, all of them live: looking for garbage every 700 is wasted time.
NEW_OBJECTS_BETWEEN_COLLECTIONS = 100_000


class JobFailedError(Exception):
    """A bug in a job. Carries a traceback for the log, free of the document's text."""


def die_with_service(lifeline: int) -> None:
    """Kills this process and any program that it started, once the service's end of the pipe closes."""
    if sys.platform == "linux":
        import fcntl

        # The kernel sends this signal itself, so it works even while C code holds the interpreter.
        with suppress(OSError):
            fcntl.fcntl(lifeline, fcntl.F_SETSIG, signal.SIGKILL)
            fcntl.fcntl(lifeline, fcntl.F_SETOWN, -os.getpid())
            fcntl.fcntl(lifeline, fcntl.F_SETFL, os.O_ASYNC)

    def watch() -> None:
        os.read(lifeline, 1)
        os.killpg(os.getpid(), signal.SIGKILL)

    threading.Thread(target=watch, daemon=True).start()


def run_job(job: bytes, content: bytes) -> bytes:
    try:
        function, source_key, arguments = pickle.loads(job)
        leading = (Source(source_key[0], source_key[1], source_key[2], content),) if source_key else ()
        return pickle.dumps(function(*leading, *arguments))
    except DocrelayError as error:
        outcome: Any = error
    except MemoryError:
        outcome = exceeded("The file needs more memory than a worker has", "worker_memory_mb")
    except RecursionError:
        message = "The file's content is nested too deeply to be read. Save it anew in the program that made it."
        outcome = DocrelayError(Code.LIMIT_EXCEEDED, message)
    except Exception as error:
        outcome = JobFailedError(trace_without_values(error))
    return pickle.dumps(outcome)


def serve(stream: IO[bytes]) -> None:
    content = b""
    while header := stream.read(REQUEST_HEADER.size):
        job_size, content_size = REQUEST_HEADER.unpack(header)
        job = stream.read(job_size)
        if content_size != ALREADY_HELD:
            content = b""  # freed first, so that two large files are never held at once
            content = stream.read(content_size)
        began = time.process_time()
        reply = run_job(job, content)
        stream.write(REPLY_HEADER.pack(len(reply)))
        stream.write(reply)
        stream.flush()
        gc.collect(ALL if time.process_time() - began > FULL_COLLECTION_AFTER_SECONDS else YOUNG)


def main() -> None:
    die_with_service(sys.stdin.fileno())
    with suppress(ValueError, OSError):  # macOS does not enforce it, and may refuse it
        hard = resource.getrlimit(resource.RLIMIT_DATA)[1]
        resource.setrlimit(resource.RLIMIT_DATA, (limits().worker_memory_mb * MB, hard))
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))  # a core dump would hold the document
    gc.set_threshold(NEW_OBJECTS_BETWEEN_COLLECTIONS)
    with suppress(ConnectionError):
        serve(socket.socket(fileno=int(sys.argv[1])).makefile("rwb"))  # type: ignore[arg-type]
