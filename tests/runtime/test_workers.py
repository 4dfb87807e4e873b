import asyncio
import os
import time

import psutil
import pytest

from docrelay.errors import DocrelayError
from docrelay.v1.document_pb2 import Document
from docrelay_runtime.cache import Cache
from docrelay_runtime.worker_process import JobFailedError
from docrelay_runtime.workers import Workers


def with_workers(scenario, size=1, max_queue=1):
    async def run():
        workers = Workers(size, max_queue)
        try:
            return await scenario(workers)
        finally:
            workers.close()

    return asyncio.run(run())


@pytest.mark.parametrize(("job", "code"), [((os.abort,), "PARSE_ERROR"), ((bytearray, 2**40), "LIMIT_EXCEEDED")])
def test_a_crash_or_a_huge_allocation_costs_that_job_only(job, code):
    async def scenario(workers):
        with pytest.raises(DocrelayError, match=code):
            await workers.run(*job)
        return await workers.run(len, "abc")

    assert with_workers(scenario) == 3


def test_cancelling_a_job_kills_its_worker():
    async def scenario(workers):
        pid = await workers.run(os.getpid)
        with pytest.raises(TimeoutError):
            await asyncio.wait_for(workers.run(time.sleep, 600), 0.1)
        return pid

    assert not psutil.pid_exists(with_workers(scenario))


def test_a_full_queue_refuses_the_next_job():
    async def scenario(workers):
        return await asyncio.gather(*(workers.run(len, "a") for _ in range(3)), return_exceptions=True)

    running, queued, refused = with_workers(scenario)
    assert (running, queued, refused.code) == (1, 1, "UNAVAILABLE")


def test_a_bug_is_reported_without_the_values_it_met():
    with pytest.raises(JobFailedError, match="ValueError") as caught:
        with_workers(lambda workers: workers.run(int, "confidential"))
    assert "confidential" not in str(caught.value)


def test_a_bare_hash_reads_only_what_the_same_caller_sent():
    async def scenario():
        cache = Cache(10_000)
        sent = await cache.source(Document(content=b"mine", cache_secret="a" * 16))
        await cache.source(Document(content=b"mine"))
        for secret in ("b" * 16, ""):
            with pytest.raises(DocrelayError, match="NOT_CACHED"):
                await cache.source(Document(sha256=sent.sha256, cache_secret=secret))
        return await cache.source(Document(sha256=sent.sha256, cache_secret="a" * 16))

    assert asyncio.run(scenario()).content == b"mine"
