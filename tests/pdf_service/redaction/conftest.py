import pytest

from tests.support.written import passes_qpdf


@pytest.fixture
def output(tmp_path):
    return tmp_path / "redacted.pdf"


@pytest.fixture
def redact(edit, output):
    """Redacts into `output`. A target is a phrase, or an operation's arguments."""

    def run(path, *targets, **options):
        operations = [{"op": "redact"} | ({"find": item} if isinstance(item, str) else item) for item in targets]
        reply = edit(path, *operations, output_path=output, **options)
        assert "password" in options or passes_qpdf(output)
        return reply

    return run


@pytest.fixture
def refused(product, output):
    """The message with which a phrase's redaction is refused."""

    def run(path, phrase, code="UNSUPPORTED_EDIT"):
        operations = [{"op": "redact", "find": phrase}]
        message = product.refusal(code, "pdf_edit", path=path, operations=operations, output_path=output).message
        assert not output.exists() and phrase not in message
        return message

    return run
