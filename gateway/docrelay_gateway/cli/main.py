"""The `docrelay` command."""

import asyncio
import gc
import logging
import os
import sys

from docrelay_runtime.limits import CORES
from docrelay_runtime.memory import heap
from docrelay_runtime.observability import logs, telemetry

# Exit statuses, as a shell reports these signals.
INTERRUPTED = 130
BROKEN_PIPE = 141


def main() -> None:
    if sys.platform == "win32":
        sys.exit("Docrelay needs Linux or macOS. On Windows, run it in WSL or in a container.")
    gc.disable()  # loading makes no garbage; heap.start_up_is_over turns it on again
    heap.use_one_heap()
    from docrelay_gateway.cli import settings
    from docrelay_gateway.services import children

    os.environ.setdefault("GRPC_VERBOSITY", "ERROR")
    os.environ.setdefault("GRPC_ENABLE_FORK_SUPPORT", "0")  # children are started with exec, never forked to run on
    given = settings.read()
    log_level = "warning" if given.tool and given.log_level == "info" else given.log_level
    logs.start("docrelay", log_level)
    if not given.tool:
        logging.getLogger("docrelay_gateway.audit").setLevel(logging.INFO)  # whatever --log-level says
    folder = None if given.docx_service and given.pdf_service else children.socket_folder()
    local = {
        name: children.Child(name, folder, log_level)
        for name in ("docx", "pdf")
        if folder and not getattr(given, f"{name}_service")
    }
    try:
        # With a core each they load while the gateway does; else they would slow it, and are started after it.
        if len(local) < CORES and not given.tool:
            children.start_children(local, given.services)
        telemetry.start("docrelay")
        from docrelay_gateway.cli import application

        status = asyncio.run(application.run(given, local))
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:  # as in `docrelay call ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        status = BROKEN_PIPE
    finally:
        for child in local.values():
            child.release()
        telemetry.stop()
        for child in local.values():
            child.wait()
        if folder:
            children.remove_socket_folder(folder)
    sys.exit(status)
