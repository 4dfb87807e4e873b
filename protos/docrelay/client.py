"""Typed, blocking clients for the two services. Every failure is raised as a DocrelayError."""

import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, ClassVar, Generic, Self, TypeVar

import grpc
from google.protobuf.descriptor import ServiceDescriptor
from google.protobuf.message import Message

from docrelay import channels
from docrelay.status import from_rpc_error
from docrelay.v1 import (
    docx_assemble_pb2,
    docx_blocks_pb2,
    docx_compare_pb2,
    docx_create_pb2,
    docx_edit_pb2,
    docx_layout_pb2,
    docx_read_pb2,
    docx_reformat_pb2,
    docx_search_pb2,
    docx_service_pb2,
    fields_pb2,
    pdf_assemble_pb2,
    pdf_edit_pb2,
    pdf_pb2,
    pdf_search_pb2,
    pdf_service_pb2,
    pdf_tables_pb2,
)
from docrelay.v1.document_pb2 import Progress

Request = TypeVar("Request", bound=Message)
Response = TypeVar("Response", bound=Message)
MOST_MESSAGE_BYTES = 2**31 - 1  # gRPC's own ceiling; the service sets the real limit


class _Client:
    service: ClassVar[ServiceDescriptor]

    def __init__(
        self,
        target: str,
        *,
        credentials: grpc.ChannelCredentials | None = None,
        timeout: float = 60,
        headers: Callable[[], Mapping[str, str]] = dict,
    ) -> None:
        """`target` is HOST:PORT, unix:PATH or dns:///NAME:PORT. `headers` is asked before each call."""
        self._target = target
        self._credentials = credentials
        self._channel = self._new_channel()
        self._is_closed = False
        self._timeout = timeout
        self._headers = headers

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._is_closed = True
        self._channel.close()

    def _new_channel(self) -> grpc.Channel:
        options = channels.options(MOST_MESSAGE_BYTES, balanced=True, retries=True)
        if self._credentials:
            return grpc.secure_channel(self._target, self._credentials, options)
        return grpc.insecure_channel(self._target, options)

    @contextmanager
    def _our_errors(self) -> Iterator[None]:
        try:
            yield
        except grpc.RpcError as failure:
            error = from_rpc_error(failure)
            if error.details.get("unreachable") and not self._is_closed:
                self._channel = self._new_channel()  # it looks the name up at once; other calls keep the old one
            raise error from failure

    def _send(self, request: Any, response: type[Message]) -> Any:
        (method,) = (method for method in self.service.methods if method.input_type == request.DESCRIPTOR)
        headers = dict(self._headers())
        if document := getattr(request, "document", None):
            # A hash must reach the replica that got the content, so a caller's secret is what places both.
            placed_by = document.cache_secret.encode() or document.content
            headers.setdefault(channels.AFFINITY_HEADER, f"{zlib.crc32(placed_by):08x}")
        kind: Any = self._channel.unary_stream if method.server_streaming else self._channel.unary_unary
        call = kind(f"/{self.service.full_name}/{method.name}", type(request).SerializeToString, response.FromString)
        return call(request, timeout=self._timeout, metadata=tuple(headers.items()))


class _Rpc(Generic[Request, Response]):
    """A client's method for one unary RPC."""

    def __init__(self, request: type[Request], response: type[Response]) -> None:
        self._request = request
        self._response = response

    def __get__(self, client: _Client, _owner: object = None) -> Callable[[Request], Response]:
        def call(request: Request) -> Response:
            if not isinstance(request, self._request):
                raise TypeError(f"expected a {self._request.__name__}, not a {type(request).__name__}")
            with client._our_errors():
                response: Response = client._send(request, self._response)
            return response

        return call


class DocxClient(_Client):
    service = docx_service_pb2.DESCRIPTOR.services_by_name["DocxService"]

    read_docx = _Rpc(docx_read_pb2.ReadDocxRequest, docx_read_pb2.ReadDocxResponse)
    search_docx = _Rpc(docx_search_pb2.SearchDocxRequest, docx_search_pb2.SearchDocxResponse)
    edit_docx = _Rpc(docx_edit_pb2.EditDocxRequest, docx_edit_pb2.EditDocxResponse)
    create_docx = _Rpc(docx_create_pb2.CreateDocxRequest, docx_create_pb2.CreateDocxResponse)
    reformat_docx = _Rpc(docx_reformat_pb2.ReformatDocxRequest, docx_reformat_pb2.ReformatDocxResponse)
    assemble_docx = _Rpc(docx_assemble_pb2.AssembleDocxRequest, docx_assemble_pb2.AssembleDocxResponse)
    compare_docx = _Rpc(docx_compare_pb2.CompareDocxRequest, docx_compare_pb2.CompareDocxResponse)
    lay_out_docx = _Rpc(docx_layout_pb2.LayOutDocxRequest, docx_layout_pb2.LayOutDocxResponse)
    convert_docx = _Rpc(docx_layout_pb2.ConvertDocxRequest, docx_layout_pb2.ConvertDocxResponse)
    get_contents = _Rpc(docx_blocks_pb2.GetContentsRequest, docx_blocks_pb2.GetContentsResponse)
    get_styles = _Rpc(docx_blocks_pb2.GetStylesRequest, docx_blocks_pb2.GetStylesResponse)
    write_contents = _Rpc(docx_blocks_pb2.WriteContentsRequest, docx_blocks_pb2.WriteContentsResponse)
    write_styles = _Rpc(docx_blocks_pb2.WriteStylesRequest, docx_blocks_pb2.WriteStylesResponse)


class PdfClient(_Client):
    service = pdf_service_pb2.DESCRIPTOR.services_by_name["PdfService"]

    describe_pdf = _Rpc(pdf_pb2.DescribePdfRequest, pdf_pb2.DescribePdfResponse)
    outline_pdf = _Rpc(pdf_pb2.OutlinePdfRequest, pdf_pb2.OutlinePdfResponse)
    read_pdf = _Rpc(pdf_pb2.ReadPdfRequest, pdf_pb2.ReadPdfResponse)
    render_pdf_page = _Rpc(pdf_pb2.RenderPdfPageRequest, pdf_pb2.RenderPdfPageResponse)
    extract_pdf_tables = _Rpc(pdf_tables_pb2.ExtractPdfTablesRequest, pdf_tables_pb2.ExtractPdfTablesResponse)
    edit_pdf = _Rpc(pdf_edit_pb2.EditPdfRequest, pdf_edit_pb2.EditPdfResponse)
    assemble_pdf = _Rpc(pdf_assemble_pb2.AssemblePdfRequest, pdf_assemble_pb2.AssemblePdfResponse)
    extract_fields = _Rpc(fields_pb2.ExtractFieldsRequest, fields_pb2.ExtractFieldsResponse)
    validate_fields = _Rpc(fields_pb2.ValidateFieldsRequest, fields_pb2.ValidateFieldsResponse)
    list_document_types = _Rpc(fields_pb2.ListDocumentTypesRequest, fields_pb2.ListDocumentTypesResponse)

    def search_pdf(
        self, request: pdf_search_pb2.SearchPdfRequest, on_progress: Callable[[Progress], object] | None = None
    ) -> pdf_search_pb2.SearchPdfResponse:
        with self._our_errors():
            for response in self._send(request, pdf_search_pb2.SearchPdfResponse):
                if on_progress and response.HasField("progress"):
                    on_progress(response.progress)
        result: pdf_search_pb2.SearchPdfResponse = response
        return result
