"""The operations of docx_edit. A new one is a message in docx_edit.proto, a handler, and a row in registry.py."""
