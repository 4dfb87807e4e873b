import asyncio
import hashlib
import random

import pytest

from docrelay.errors import DocrelayError
from docrelay.v1.document_pb2 import Document
from docrelay_runtime.cache import Cache

SECRET = "sixteen characters or more"


def test_the_budget_holds_and_what_was_used_longest_ago_goes_first():
    cache = Cache(100_000)
    noise = {number: random.Random(number).randbytes(5000) for number in range(40)}
    for number in noise:
        cache.put(number, noise[number], 15_000)
        assert cache.get(0) == noise[0]
        assert cache.size <= 100_000
    cache.put("too large", "e", 100_000)
    assert [cache.get(key) for key in (1, 39, "too large")] == [None, noise[39], None]


def test_text_that_is_several_times_the_budget_is_kept_compressed():
    cache = Cache(100_000)
    texts = [f"Clause {number} binds both parties. " * 200 for number in range(50)]
    for number, text in enumerate(texts):
        cache.put(number, text, 3 * len(text))
    for _ in range(2):
        assert [cache.get(number) for number in range(50)] == texts
    assert cache.size <= 100_000


def test_an_edited_files_old_version_stays_until_the_new_one_is_asked_for():
    async def run():
        cache = Cache(10_000)
        old = await cache.remember(b"old", SECRET)
        new = await cache.remember(b"new", SECRET, made_from=old)
        for digest, content in ((old, b"old"), (new, b"new")):
            assert (await cache.source(Document(sha256=digest, cache_secret=SECRET))).content == content
        with pytest.raises(DocrelayError, match="NOT_CACHED"):
            await cache.source(Document(sha256=old, cache_secret=SECRET))

    asyncio.run(run())


def test_the_latest_file_beyond_the_budget_is_kept_and_pushes_nothing_out():
    async def run():
        cache = Cache(1000)
        small, earlier, large = [await cache.remember(content, SECRET) for content in (b"a", b"b" * 2000, b"c" * 2000)]
        for digest in (small, large):
            await cache.source(Document(sha256=digest, cache_secret=SECRET))
        with pytest.raises(DocrelayError, match="NOT_CACHED"):
            await cache.source(Document(sha256=earlier, cache_secret=SECRET))

    asyncio.run(run())


def test_a_large_edited_file_is_hashed_and_neither_version_is_held():
    async def run():
        cache, content = Cache(1000), b"a" * 2000
        source = await cache.source(Document(content=content, cache_secret=SECRET))
        edited = await cache.remember_written([memoryview(content), b"b"], source)
        assert edited == hashlib.sha256(content + b"b").hexdigest()
        for digest in (source.sha256, edited):
            with pytest.raises(DocrelayError, match="NOT_CACHED"):
                await cache.source(Document(sha256=digest, cache_secret=SECRET))

    asyncio.run(run())


def test_a_folders_files_do_not_push_out_its_results():
    cache = Cache(100_000)
    for number in range(50):
        asyncio.run(cache.remember(bytes([number]) * 10_000, SECRET))
        cache.put(number, "result", 500)
    assert [cache.get(number) for number in range(50)] == ["result"] * 50
    assert cache.size <= 100_000


def test_files_that_are_sent_ahead_wait_for_their_calls_and_are_counted_once():
    async def run():
        cache, contents = Cache(1000), [b"a" * 2000, b"b" * 2000]
        digests = [await cache.remember_for_next_call(content, SECRET) for content in contents]
        for digest, content in zip(digests, contents, strict=True):
            document = Document(sha256=digest, cache_secret=SECRET)
            assert cache.size_sent_ahead(document) == 2000
            assert (await cache.source(document)).content == content
            assert cache.size_sent_ahead(document) == 0

    asyncio.run(run())
