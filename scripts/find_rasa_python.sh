#!/bin/sh
# Prints the path of a Python 3.10: the newest that Rasa 3.6 supports, and the oldest that this package does.
set -u

pyenv_root=$(pyenv root 2>/dev/null || echo "$HOME/.pyenv")
# A pyenv shim can be on PATH and still refuse to run, so each candidate is asked for itself.
for python in ${RASA_PYTHON:-} python3.10 python3 "$pyenv_root"/versions/3.10*/bin/python; do
    "$python" -c 'import sys; sys.exit(1) if sys.version_info[:2] != (3, 10) else print(sys.executable)' \
        2>/dev/null && exit 0
done

echo "error: Rasa 3.6 needs Python 3.10, and there is none on PATH or in pyenv." >&2
echo "Install one (pyenv install 3.10), or name yours: make RASA_PYTHON=/path/to/python3.10 ..." >&2
exit 1
