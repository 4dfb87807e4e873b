# Sourced by the other scripts: moves to the project's root, and makes .venv or brings it up to date.
# `source venv.sh product` installs only what Docrelay needs to run, and `source venv.sh dev` the developers' tools too.
cd "$(dirname "${BASH_SOURCE[0]}")/.."
wanted=$({ pwd; cat pyproject.toml constraints.txt; } | cksum)
installed=$(cat .venv/installed 2>/dev/null || true)
if [ "$installed" != "$wanted $1" ] && [ "$installed" != "$wanted dev" ]; then
  for python in python3 python3.14 python3.13 python3.12 python3.11 ""; do
    [ -n "$python" ] || { echo "Docrelay needs Python 3.11 or later." >&2; exit 1; }
    "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null && break
  done
  echo "Installing into .venv ..." >&2
  "$python" -m venv .venv
  requirement=$([ "$1" = dev ] && echo '.[dev]' || echo .)
  .venv/bin/pip install --quiet --disable-pip-version-check --constraint constraints.txt --editable "$requirement"
  echo "$wanted $1" > .venv/installed
fi
