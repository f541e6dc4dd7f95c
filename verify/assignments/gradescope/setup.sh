#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
root="${AUTOGRADER_ROOT:-/autograder}"
umask 022

if ! python3 -m pip --version >/dev/null 2>&1; then
    apt-get update
    apt-get install -y python3-pip
fi
# The image's own Python may be too old. uv finds the one that set the sheet, or fetches it.
python3 -m pip install --quiet --target "$root/tools" uv
export UV_PYTHON_INSTALL_DIR="$root/python"
uv=("$root/tools/bin/uv" --no-cache --system-certs)
"${uv[@]}" venv --python "$(cat "$root/source/python-version")" "$root/venv"
"${uv[@]}" pip install --python "$root/venv/bin/python" -r "$root/source/requirements.txt"
# This fails the build if something is missing, and compiles what every run would.
PYTHONDONTWRITEBYTECODE="" PYTHONPATH="$root/source/engine" "$root/venv/bin/python" -P \
    -c "import verify.assignments.gradescope.running, verify.catalogue as c; c.find()"
chmod 700 "$root/source"
