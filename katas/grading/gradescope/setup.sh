#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail

source=$(cd "$(dirname "$0")" && pwd)
[ -f "$source/assignment.toml" ] || source=/autograder/source

# Ubuntu 22.04's own python3.11 is a release candidate, which comes before (3, 11, 0, "final").
too_old='import sys; sys.exit(sys.version_info < (3, 11, 0, "final"))'

use_an_installed_python() {
    for python in python3 python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c "$too_old" 2>/dev/null &&
            "$python" -m venv --clear "$source/venv" >/dev/null 2>&1; then
            return 0
        fi
    done
    return 1
}

install_pip() {
    if command -v apt-get >/dev/null; then
        apt-get update && DEBIAN_FRONTEND=noninteractive apt-get install -y python3-pip
    elif command -v dnf >/dev/null; then
        dnf install -y python3-pip
    else
        echo "setup.sh: this image has no pip. Choose a base image with Python 3.11 or newer." >&2
        return 1
    fi
}

if ! use_an_installed_python; then
    # uv fetches a released Python for any distribution.
    python3 -m pip --version >/dev/null 2>&1 || install_pip
    python3 -m pip install --quiet --target "$source/uv" uv
    rm -rf "$source/venv"
    UV_PYTHON_INSTALL_DIR="$source/python" "$source/uv/bin/uv" venv --seed --python 3.12 "$source/venv"
fi

"$source/venv/bin/python" -m pip install --quiet --requirement "$source/requirements.txt"
"$source/venv/bin/python" -m compileall -q "$source/packages"
# Without Landlock, students' code runs as another user, who needs Python and our code.
chmod -R a+rX "$source"
