"""What surrounds every call, to a tool or an RPC: a deadline, safe errors, metrics and a log line."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from docrelay.errors import Code, DocrelayError
from docrelay.status import TIMED_OUT
from docrelay_runtime.limits import limits
from docrelay_runtime.memory import heap
from docrelay_runtime.observability import metrics, telemetry
from docrelay_runtime.observability.logs import trace_without_values
from docrelay_runtime.worker_process import JobFailedError

BUG = "Docrelay failed on this call because of a bug; its log has the details."
log = logging.getLogger(__name__)


@asynccontextmanager
async def guarded_call(method: str, *, has_deadline: bool = True) -> AsyncIterator[None]:
    """Whatever goes wrong inside comes out as a DocrelayError, or as a cancellation."""
    began = time.perf_counter()
    code = None
    try:
        async with _with_safe_errors(limits().timeout if has_deadline else None):
            yield
    except BaseException as error:
        code = telemetry.error_code(error)
        raise
    finally:
        seconds = time.perf_counter() - began
        # A miss is a step in the protocol, and is counted among the cache's look-ups.
        metrics.record_call(method, seconds, None if code == Code.NOT_CACHED else code)
        log.info("call", extra={"method": method, "outcome": code or "OK", "ms": round(1000 * seconds, 1)})
        heap.collect_soon_if_due()


@asynccontextmanager
async def _with_safe_errors(seconds: float | None) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(seconds):
            yield
    except TimeoutError:
        raise DocrelayError(Code.TIMEOUT, TIMED_OUT) from None
    except Exception as error:
        cause: BaseException = error
        while isinstance(cause, BaseExceptionGroup):  # jobs that ran side by side
            cause = cause.exceptions[0]
        if isinstance(cause, DocrelayError):
            raise cause from None
        stack = str(cause) if isinstance(cause, JobFailedError) else trace_without_values(cause)
        log.error("internal error", extra={"stack": stack})
        raise DocrelayError(Code.INTERNAL_ERROR, BUG) from None
