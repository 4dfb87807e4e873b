"""The limits on one call. They are process-wide, and reach child processes through the environment."""

import argparse
import math
import os
from dataclasses import dataclass, field, fields
from functools import cache

from docrelay.errors import Code, DocrelayError
from docrelay_runtime.flags import Flags, variable

MB = 2**20
GRPC_MOST_BYTES = 2**31 - 1
ARGUMENTS_MB = 16  # what a request may hold besides its files
CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Limits:
    max_file_mb: int = field(default=256, metadata={"help": "largest file"})
    max_unpacked_mb: int = field(default=1024, metadata={"help": "largest Word file once unpacked"})
    max_part_mb: int = field(default=256, metadata={"help": "largest XML part of a Word file"})
    max_zip_entries: int = field(default=10_000, metadata={"help": "most entries in a Word file"})
    max_operations: int = field(default=1000, metadata={"help": "most operations in one edit"})
    max_megapixels: int = field(default=40, metadata={"help": "largest render"})
    timeout: float = field(default=60.0, metadata={"help": "seconds for one call"})
    workers: int = field(default=min(4, CORES), metadata={"help": "worker processes for each service"})
    max_queue: int = field(default=64, metadata={"help": "jobs that may wait for a worker"})
    max_calls: int = field(default=128, metadata={"help": "calls under way in one gateway"})
    files_at_once: int = field(default=8, metadata={"help": "files that a call on a folder works on at once"})
    budget_mb: int = field(default=512, metadata={"help": "files that one process's calls hold at once"})
    worker_memory_mb: int = field(default=4096, metadata={"help": "memory for one worker"})
    cache_mb: int = field(default=96, metadata={"help": "cache for each service"})

    @property
    def message_bytes(self) -> int:
        """Room for a document and a template in one gRPC message, within gRPC's own ceiling."""
        return min(GRPC_MOST_BYTES, (2 * self.max_file_mb + ARGUMENTS_MB) * MB)


@cache
def limits() -> Limits:
    given = {item.name: os.environ.get(variable(item.name)) for item in fields(Limits)}
    return Limits(**{name: type(getattr(Limits, name))(text) for name, text in given.items() if text})


def _flag(name: str) -> str:
    return "--" + name.replace("_", "-")


def add_flags(flags: Flags) -> None:
    for item in fields(Limits):
        name = _flag(item.name)
        flags.flag(name, item.metadata["help"], default=item.default, type=type(item.default), metavar="N")


def adopt(flags: Flags, values: argparse.Namespace) -> None:
    for item in fields(Limits):
        value = getattr(values, item.name)
        if not 0 < value < math.inf:
            flags.error(f"{_flag(item.name)} must be above 0")
        os.environ[variable(item.name)] = str(value)
    limits.cache_clear()


def exceeded(what: str, name: str) -> DocrelayError:
    """`what` says how large the thing is; `name` is the field of Limits that it is over."""
    limit = getattr(limits(), name)
    flag = _flag(name)
    message = f"{what}, over the limit of {limit}. Use a smaller one, or raise {flag}."
    return DocrelayError(Code.LIMIT_EXCEEDED, message, {"flag": flag, "limit": limit})


def check_file_size(size: int) -> None:
    if size > limits().max_file_mb * MB:
        raise exceeded(f"The file is {size / MB:.1f} MB", "max_file_mb")
