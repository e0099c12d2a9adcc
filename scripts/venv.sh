# shellcheck shell=sh
# Sourced by the other scripts: `use_venv EXTRAS` makes .venv if needed and puts it on the PATH.
root=$(CDPATH='' cd -- "$(dirname -- "$0")/.." && pwd)

find_python() {
    for python in ${PYTHON:-python3 python3.13 python3.12 python3.11}; do
        "$python" -c 'import sys; sys.exit(not (3, 11) <= sys.version_info[:2] <= (3, 13))' \
            2>/dev/null && return
    done
    echo "regbench needs Python 3.11, 3.12 or 3.13. Install one, or name it in PYTHON." >&2
    exit 1
}

use_venv() {
    wanted=$({ echo "$root"; cat "$root/pyproject.toml" "$root/constraints.txt"; } | cksum)
    mark="$root/.venv/installed$1"
    if [ "$(cat "$mark" 2>/dev/null)" != "$wanted" ]; then
        echo "Installing regbench into $root/.venv. This is done once." >&2
        if ! "$root/.venv/bin/python" -m pip --version >/dev/null 2>&1; then
            find_python
            "$python" -m venv --clear "$root/.venv"
        fi
        "$root/.venv/bin/python" -m pip install --quiet --constraint "$root/constraints.txt" \
            --editable "$root${1:+[$1]}" >&2
        echo "$wanted" | tee "$root/.venv/installed" >"$mark"
    fi
    PATH="$root/.venv/bin:$PATH"
    cd "$root" || exit 1
}
