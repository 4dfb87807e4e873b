"""The channel settings that calls to a Docrelay service need."""

import json
from typing import Any

# Calls with the same value go to the same replica, whose cache then serves them.
AFFINITY_HEADER = "docrelay-affinity"
# Names a call, so that ProgressService can be asked about it.
CALL_HEADER = "docrelay-call"
# A frozen replica is given up after the sum of these three, which leaves half of the usual deadline for another.
KEEPALIVE_MS = 15_000
PING_TIMEOUT_MS = 10_000
CONNECT_TIMEOUT_MS = 5_000
RETRY_POLICY = {
    "maxAttempts": 5,
    "initialBackoff": "0.1s",
    "maxBackoff": "1s",
    "backoffMultiplier": 2,
    "retryableStatusCodes": ["UNAVAILABLE"],
}


def options(message_bytes: int, *, balanced: bool, retries: bool) -> list[tuple[str, Any]]:
    config: dict[str, Any] = {}
    if balanced:
        config["loadBalancingConfig"] = [{"ring_hash_experimental": {"requestHashHeader": AFFINITY_HEADER}}]
    if retries:
        config["methodConfig"] = [{"name": [{}], "retryPolicy": RETRY_POLICY}]
    return [
        ("grpc.service_config", json.dumps(config)),
        ("grpc.service_config_disable_resolution", 1),
        ("grpc.max_receive_message_length", message_bytes),
        ("grpc.enable_retries", int(retries)),
        ("grpc.per_rpc_retry_buffer_size", message_bytes),  # a larger request would not be retried
        ("grpc.initial_reconnect_backoff_ms", 100),
        ("grpc.min_reconnect_backoff_ms", CONNECT_TIMEOUT_MS),  # despite its name
        ("grpc.max_reconnect_backoff_ms", 1000),
        # The name is looked up again whenever a connection ends; by default at most every 30 s. After a look-up
        # fails, gRPC waits up to two minutes and no option shortens that, so our clients open a new channel.
        ("grpc.dns_min_time_between_resolutions_ms", 1000),
        # A replica whose node has gone sends no reset.
        ("grpc.keepalive_time_ms", KEEPALIVE_MS),
        ("grpc.keepalive_timeout_ms", PING_TIMEOUT_MS),
        ("grpc.http2.ping_timeout_ms", PING_TIMEOUT_MS),  # the one that counts; by default a minute
        ("grpc.http2.max_pings_without_data", 0),
        ("grpc.enable_http_proxy", 0),
    ]
