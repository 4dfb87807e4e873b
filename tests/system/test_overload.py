import random

import pytest

from tests.support.edits import replace
from tests.support.product import ToolError, eventually
from tests.support.word import p

CALLS = 10


@pytest.mark.parametrize(
    ("service_flags", "gateway_flags", "busy"),
    [(["--max-queue", 2], [], "service is busy"), ([], ["--max-calls", 3], "gateway is busy")],
)
def test_calls_beyond_the_queue_are_refused_without_waiting(
    servers, docx, tmp_path, service_flags, gateway_flags, busy
):
    service = servers.service("docx", "--workers", 1, *service_flags)
    gateway = servers.gateway(tmp_path, "--tools", "docx", "--docx-service", service.address, *gateway_flags)
    service.listening()
    with gateway.listening().client() as product:
        product.texts(docx(p("a")))
        service.worker().suspend()  # so a call that ends now has not waited for a worker
        calls = [product.begin("docx_read", {"path": docx(p(str(n)), name=f"{n}.docx")}) for n in range(CALLS)]
        eventually(lambda: sum(call.done() for call in calls) == CALLS - 3)
        admitted = [call for call in calls if not call.done()]
        for call in set(calls) - set(admitted):
            with pytest.raises(ToolError, match=f"UNAVAILABLE.*{busy}"):
                call.result()
        service.worker().resume()
        assert [call.result(60).structured_content["total"] for call in admitted] == [1, 1, 1]


@pytest.mark.parametrize("bounded", ["gateway", "service"])
def test_large_files_beyond_the_budget_are_refused_while_small_ones_are_read(servers, docx, tmp_path, bounded):
    flags = {"gateway": [], "service": []} | {bounded: ["--budget-mb", 8, "--max-file-mb", 4]}
    service = servers.service("docx", "--workers", 1, *flags["service"])
    connection = ("--tools", "docx", "--docx-service", service.address, "--timeout", 20)
    gateway = servers.gateway(tmp_path, *connection, *flags["gateway"])
    pictures = ({"noise.bin": ("image", random.Random(n).randbytes(3_900_000))} for n in range(3))
    paths = [docx(p("a"), name=f"{n}.docx", others=others) for n, others in enumerate(pictures)]
    service.listening()
    with gateway.listening().client() as product:
        product.texts(docx(p("a")))
        service.worker().suspend()
        calls = [product.begin("docx_read", {"path": path}) for path in paths]
        eventually(lambda: sum(call.done() for call in calls) == (2 if bounded == "gateway" else 1))
        admitted = [call for call in calls if not call.done()]
        assert product.texts(tmp_path / "file.docx") == ["a"]  # from the cache
        service.worker().resume()
        for call in set(calls) - set(admitted):
            with pytest.raises(ToolError, match=r"UNAVAILABLE.*large files"):
                call.result()
        assert {call.result(60).structured_content["total"] for call in admitted} == {1}
        assert [product.texts(path) for path in paths] == [["a"]] * 3


def test_a_large_file_goes_ahead_in_pieces_within_the_services_limit(servers, docx, tmp_path):
    service = servers.service("docx", "--max-file-mb", 12)
    gateway = servers.gateway(tmp_path, "--tools", "docx", "--docx-service", service.address)
    fitting, too_large = (
        docx(p("old"), name=f"{size}.docx", others={"noise.bin": ("image", random.Random(0).randbytes(size))})
        for size in (9_000_000, 20_000_000)
    )
    service.listening()
    with gateway.listening().client() as product:
        product.edit(fitting, replace("old", "new"))
        assert product.texts(fitting) == ["new"]
        assert [(call["method"], call["outcome"]) for call in service.logged("call")] == [
            ("EditDocx", "NOT_CACHED"),
            ("SendFile", "OK"),
            ("EditDocx", "OK"),
            ("ReadDocx", "OK"),
        ]
        assert "--max-file-mb" in product.refusal("LIMIT_EXCEEDED", "docx_read", path=too_large).message
    assert "request_iterator" not in gateway.log
