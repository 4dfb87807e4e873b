"""What the gateway and both services share: serving, workers, the cache, paging, limits and telemetry."""
