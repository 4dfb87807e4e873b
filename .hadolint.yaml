ignored:
  - DL3008 # Debian drops old versions from its archive, so a pinned one would stop building.
