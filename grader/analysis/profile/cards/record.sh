#!/usr/bin/env bash
# On a machine with a card and nvcc, prints that card's file: record.sh > my_card.json
set -euo pipefail
built=$(mktemp -d)
trap 'rm -r "$built"' EXIT
nvcc -O2 -std=c++17 -rdc=true -arch=native "$(dirname "$0")/measure.cu" -o "$built/measure"
"$built/measure"
