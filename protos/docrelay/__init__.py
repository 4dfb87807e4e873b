"""Docrelay's protocol: the protobuf API, its errors and a typed client."""

__version__ = "0.1.0"
