"""How a DocrelayError crosses gRPC: a standard status code, with our own code in google.rpc.ErrorInfo."""

from typing import Any

import grpc
from google.protobuf import json_format
from google.protobuf.struct_pb2 import Struct
from google.rpc import error_details_pb2, status_pb2

from docrelay.errors import Code, DocrelayError

DOMAIN = "docrelay"
DETAILS_KEY = "grpc-status-details-bin"
# gRPC starts to reject metadata at 8 KB, and the message travels twice, once percent-encoded.
MOST_MESSAGE_BYTES = 1200
MOST_DETAILS_BYTES = 2000

STATUS_CODES = {
    Code.PASSWORD_REQUIRED: grpc.StatusCode.FAILED_PRECONDITION,
    Code.SCANNED_PDF: grpc.StatusCode.FAILED_PRECONDITION,
    Code.BLANK_PAGE: grpc.StatusCode.FAILED_PRECONDITION,
    Code.UNSUPPORTED_EDIT: grpc.StatusCode.FAILED_PRECONDITION,
    Code.REFORMAT_ERROR: grpc.StatusCode.FAILED_PRECONDITION,
    Code.NOT_CACHED: grpc.StatusCode.FAILED_PRECONDITION,
    Code.FILE_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    Code.NO_MATCH: grpc.StatusCode.NOT_FOUND,
    Code.STYLE_NOT_FOUND: grpc.StatusCode.NOT_FOUND,
    Code.CONFLICT: grpc.StatusCode.ABORTED,
    Code.LIMIT_EXCEEDED: grpc.StatusCode.RESOURCE_EXHAUSTED,
    Code.TIMEOUT: grpc.StatusCode.DEADLINE_EXCEEDED,
    Code.UNAVAILABLE: grpc.StatusCode.UNAVAILABLE,
    Code.INTERNAL_ERROR: grpc.StatusCode.INTERNAL,
}
TIMED_OUT = "The call did not finish in time. Ask for less at once, or raise --timeout."


def to_status(error: DocrelayError) -> tuple[grpc.StatusCode, str, tuple[tuple[str, bytes], ...]]:
    """The arguments for a servicer's `abort`."""
    code = STATUS_CODES.get(error.code, grpc.StatusCode.INVALID_ARGUMENT)
    encoded = error.message.encode(errors="replace")
    message = encoded[:MOST_MESSAGE_BYTES].decode(errors="ignore")
    if len(encoded) > MOST_MESSAGE_BYTES:
        message += "…"
    status = status_pb2.Status(code=code.value[0], message=message)
    status.details.add().Pack(error_details_pb2.ErrorInfo(reason=error.code, domain=DOMAIN))
    details = Struct()
    for name, value in error.details.items():
        details.update({name: value})
        if details.ByteSize() > MOST_DETAILS_BYTES:
            del details[name]
            details.update({"truncated": True})
    if details.fields:
        status.details.add().Pack(details)
    return code, message, ((DETAILS_KEY, status.SerializeToString()),)


def from_rpc_error(failure: Any) -> DocrelayError:
    """The error behind a failed call, sync or asyncio. A transport failure gets the nearest code."""
    for key, value in failure.trailing_metadata() or ():
        if key == DETAILS_KEY:
            status = status_pb2.Status.FromString(value)
            info, details = error_details_pb2.ErrorInfo(), Struct()
            for detail in status.details:
                if not detail.Unpack(info):
                    detail.Unpack(details)
            if info.domain == DOMAIN and info.reason in Code.__members__:
                return DocrelayError(Code(info.reason), status.message, plain_json(details))
    match failure.code():
        case grpc.StatusCode.DEADLINE_EXCEEDED:
            return DocrelayError(Code.TIMEOUT, TIMED_OUT)
        case grpc.StatusCode.RESOURCE_EXHAUSTED:
            return DocrelayError(Code.LIMIT_EXCEEDED, f"The call is too large: {failure.details()}")
        case grpc.StatusCode.UNAVAILABLE | grpc.StatusCode.CANCELLED:
            message = f"The service cannot be reached; try again. ({failure.details()})"
            return DocrelayError(Code.UNAVAILABLE, message, {"unreachable": True})
    return DocrelayError(Code.INTERNAL_ERROR, f"The service answered {failure.code().name}: {failure.details()}")


def plain_json(message: Any) -> Any:
    """A Struct or Value as Python data. Protobuf holds every number as a float; whole ones come back as int."""

    def restore(value: Any) -> Any:
        if isinstance(value, dict):
            return {name: restore(item) for name, item in value.items()}
        if isinstance(value, list):
            return [restore(item) for item in value]
        return int(value) if isinstance(value, float) and value.is_integer() else value

    return restore(json_format.MessageToDict(message))
