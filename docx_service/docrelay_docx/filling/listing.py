from docrelay.v1.docx_fill_pb2 import FormFields
from docrelay_runtime.cache import Source


def list_fields(source: Source) -> FormFields:
    raise NotImplementedError
