#!/usr/bin/env bash
# Installs every library at the lowest version that pyproject.toml allows, and tries Sutler on them.
# Usage: ops/lowest.sh [PYTHON]
set -euo pipefail
cd "$(dirname "$0")/.."
python=${1:-python3} venv=build/lowest

"$python" -m venv "$venv"
"$python" - >"$venv/constraints.txt" <<'PYTHON'
import re, tomllib
with open("pyproject.toml", "rb") as file:
    for requirement in tomllib.load(file)["project"]["dependencies"]:
        if bounded := re.match(r"([\w-]+)(?:\[.*\])?>=([\d.]+)", requirement):
            print(f"{bounded[1]}=={bounded[2]}")
PYTHON
"$venv/bin/pip" install --quiet --constraint "$venv/constraints.txt" --editable . \
    pytest factory-boy hypothesis psutil aiosmtpd pymap trustme \
    geojson-pydantic openapi-spec-validator openpyxl

"$venv/bin/sutler" demo >/dev/null
"$venv/bin/pytest" -q tests/api/test_{play,middleware,webhooks}.py tests/api/maps tests/store tests/mail \
    tests/text tests/service/mail tests/workers tests/scenario/test_files.py tests/ops/test_commands.py
