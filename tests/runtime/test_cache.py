import asyncio

import pytest

from docrelay.errors import DocrelayError
from docrelay.v1.document_pb2 import Document
from docrelay_runtime.cache import ENTRY_OVERHEAD, Cache

SECRET = "sixteen characters or more"


def test_the_budget_holds_and_what_was_used_longest_ago_goes_first():
    cache = Cache(3 * (100 + ENTRY_OVERHEAD))
    for key in "abc":
        cache.put(key, key, 100)
    cache.get("a")
    cache.put("d", "d", 100)
    cache.put("too large", "e", 10_000)
    assert [cache.get(key) for key in (*"abcd", "too large")] == ["a", None, "c", "d", None]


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
