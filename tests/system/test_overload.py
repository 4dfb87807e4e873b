import pytest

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
