"""Going through a document page by page: one bad page costs only itself, and a long walk stops before its deadline."""

import logging
import time
from collections.abc import Callable, Hashable
from typing import TypeVar

from docrelay.errors import Code, DocrelayError
from docrelay_runtime.cache import Source
from docrelay_runtime.limits import limits
from docrelay_runtime.service import Service
from docrelay_runtime.worker_process import JobFailedError

T = TypeVar("T")
# No further page is begun after this share of the call's time.
PATIENCE = 0.4
log = logging.getLogger(__name__)


class PageFailedError(Exception):
    """The page is damaged, too large for a worker, or has met a bug of ours."""


class Pace:
    def __init__(self, patience: float = PATIENCE) -> None:
        self._stop_at = time.monotonic() + patience * limits().timeout

    @property
    def is_late(self) -> bool:
        return time.monotonic() > self._stop_at


async def page_job(service: Service, function: Callable[..., T], source: Source, *arguments: Hashable) -> T:
    """As `Service.cached`, for a file that is known to open."""
    try:
        return await service.cached(function, source, *arguments)
    except JobFailedError as error:
        log.error("internal error on one page", extra={"stack": str(error)})
    except DocrelayError as error:
        if error.code not in (Code.PARSE_ERROR, Code.LIMIT_EXCEEDED):
            raise
    raise PageFailedError
