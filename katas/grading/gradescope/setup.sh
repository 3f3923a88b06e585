#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the autograder's image.
set -euo pipefail

source=$(cd "$(dirname "$0")" && pwd)
[ -f "$source/assignment.toml" ] || source=/autograder/source

make_environment() {
    for python in python3 python3.14 python3.13 python3.12 python3.11; do
        if "$python" -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null &&
            "$python" -m venv --clear "$source/venv" >/dev/null 2>&1; then
            return 0
        fi
    done
    return 1
}

if ! make_environment; then
    # The usual image is Ubuntu 22.04, whose own Python is 3.10. Later ones lack only venv.
    export DEBIAN_FRONTEND=noninteractive
    apt-get update
    apt-get install -y python3.11 python3.11-venv || apt-get install -y python3 python3-venv
    make_environment || {
        echo "setup.sh: this image has no Python 3.11 or newer. Choose a newer base image." >&2
        exit 1
    }
fi

"$source/venv/bin/python" -m pip install --quiet --requirement "$source/requirements.txt"
"$source/venv/bin/python" -m compileall -q "$source/packages"
