"""Work is admitted by the bytes that it holds."""

import asyncio

import pytest

from docrelay.errors import Code, DocrelayError
from docrelay_runtime.limits import MB
from docrelay_runtime.memory import budget as module
from docrelay_runtime.memory.budget import Budget, Share


def run(test):
    asyncio.run(test(Budget(100 * MB)))


async def settled():
    for _ in range(10):
        await asyncio.sleep(0)


def test_large_files_take_turns_in_order_and_small_ones_do_not_wait():
    async def test(budget):
        admitted, may_end = [], asyncio.Event()

        async def work(megabytes):
            with Share(budget) as share:
                await share.take(megabytes * MB)
                admitted.append(megabytes)
                await may_end.wait()

        tasks = [asyncio.create_task(work(megabytes)) for megabytes in (30, 80, 10, 1)]
        await settled()
        assert admitted == [30, 1]
        may_end.set()
        await asyncio.gather(*tasks)
        assert (admitted, budget.held) == ([30, 1, 80, 10], 0)

    run(test)


def test_work_that_holds_something_never_waits_for_more():
    async def test(budget):
        with Share(budget) as first, Share(budget) as second:
            await first.take(25 * MB)
            await asyncio.gather(second.take(25 * MB), second.take(40 * MB))
            for megabytes, code in ((40, Code.UNAVAILABLE), (80, Code.LIMIT_EXCEEDED)):
                with pytest.raises(DocrelayError) as caught:
                    await first.take(megabytes * MB)
                assert caught.value.code is code
        assert budget.held == 0

    run(test)


@pytest.mark.parametrize("just_admitted", [False, True])
def test_a_cancelled_wait_holds_nothing(just_admitted):
    async def test(budget):
        await budget.admit(40 * MB)
        waiting = asyncio.create_task(budget.admit(40 * MB))
        await settled()
        if not just_admitted:
            waiting.cancel()
        budget.release(40 * MB)
        waiting.cancel()
        await settled()
        assert (waiting.cancelled(), budget.held) == (True, 0)

    run(test)


def test_a_long_wait_is_refused(monkeypatch):
    async def test(budget):
        await budget.admit(40 * MB)
        with pytest.raises(DocrelayError, match="UNAVAILABLE"):
            await budget.admit(40 * MB)
        assert budget.held == 40 * MB

    monkeypatch.setattr(module, "LONGEST_WAIT_SHARE", 0)
    run(test)
