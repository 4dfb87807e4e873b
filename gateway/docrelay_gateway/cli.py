"""The `docrelay` command."""

import asyncio
import gc
import logging
import os
import shutil
import sys

from docrelay_runtime import logs, memory, telemetry


def main() -> None:
    if sys.platform == "win32":
        sys.exit("Docrelay needs Linux or macOS. On Windows, run it in WSL or in a container.")
    gc.disable()  # loading makes no garbage; memory.start_up_is_over turns it on again
    memory.use_one_heap()
    from docrelay_gateway import children, settings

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
        # Started now, they load while the gateway does. One call at a terminal starts only what it needs.
        for name, child in local.items():
            if name in given.services and not given.tool:
                child.start()
        telemetry.start("docrelay")
        from docrelay_gateway import application

        status = asyncio.run(application.run(given, local))
    except KeyboardInterrupt:
        status = 130
    except BrokenPipeError:  # as in `docrelay call ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # or the flush at exit fails again
        status = 141
    finally:
        for child in local.values():
            child.release()
        telemetry.stop()
        for child in local.values():
            child.wait()
        if folder:
            shutil.rmtree(folder, ignore_errors=True)
    sys.exit(status)
