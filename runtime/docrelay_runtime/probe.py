"""A container's health check: `python -I -m docrelay_runtime.probe HOST:PORT` for gRPC, or an http:// address."""

import sys
import urllib.request

SECONDS = 3


def is_healthy(address: str) -> bool:
    if address.startswith("http://"):
        try:
            urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address, timeout=SECONDS).close()
        except OSError:
            return False
        return True
    import grpc
    from grpc_health.v1 import health_pb2, health_pb2_grpc

    with grpc.insecure_channel(address, [("grpc.enable_http_proxy", 0)]) as channel:
        try:
            reply = health_pb2_grpc.HealthStub(channel).Check(health_pb2.HealthCheckRequest(), timeout=SECONDS)
        except grpc.RpcError:
            return False
    return bool(reply.status == health_pb2.HealthCheckResponse.SERVING)


if __name__ == "__main__":
    sys.exit(not is_healthy(sys.argv[1]))
