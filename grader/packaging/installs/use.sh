#!/usr/bin/env bash
# Usage: use.sh COMMAND TOOLKIT
# Uses an installed cdplab as a student and an instructor would, with awkward names for all folders.
set -euo pipefail
# shellcheck source=grader/packaging/installs/expect.sh
source "$(dirname -- "$0")/expect.sh"
cdplab=$1
top=$(mktemp -d)
export HOME="$top/Zoë's home" TMPDIR="$top/temp fïles"
mkdir "$HOME" "$TMPDIR"
cd "$HOME"

expect 0 '^cdplab [0-9.]+$' "$cdplab" --version
[[ ! -e $HOME/.cache/cdplab/checkouts ]] || fail "it was built a second time"
expect 0 "^ok +CUDA Toolkit .* in $2\$" "$cdplab" doctor
expect 0 'PASSED +10/10' "$cdplab" check parent_child --file /tmp/solution.cu

expect 0 'has [0-9]+ labs' "$cdplab" init "my lâbs"
cd "my lâbs"
expect 1 'not-started' ./cdplab check parent_child
expect 0 'Hint 1' ./cdplab hint parent_child
cp labs/03_parent_child/parent_child.cu ../skeleton.cu
cp /tmp/solution.cu labs/03_parent_child/parent_child.cu
expect 0 'PASSED +10/10' ./cdplab check parent_child --html page.html
expect 0 '^1 of [0-9]+ passed' ./cdplab list
expect 0 'submission.zip' ./cdplab pack
cd ..

install -D /tmp/solution.cu "the clâss/ana/parent_child.cu"
{ cat skeleton.cu && echo '__device__ int unused;'; } |
  install -D /dev/stdin "the clâss/ben/parent_child.cu"
expect 0 'parent_child +1 +1 +0 +0' "$cdplab" grade "the clâss" --out "my résults"
expect 0 '^ana,[^,]*,10,' cat "my résults/grades.csv"
expect 0 '^ben,[^,]*,0,' cat "my résults/grades.csv"

expect 0 '^ok$' "$cdplab" run /tmp/parent_reads_child.good.cu
expect 1 'error\[race\]' "$cdplab" run /tmp/parent_reads_child.bad.cu
expect 0 '^ok$' "$cdplab" profile /tmp/parent_reads_child.good.cu --report profile.json
expect 0 'estimate_microseconds' cat profile.json
expect 0 'PASSED +10/10' "$cdplab" check vector_add --file /tmp/vector_add.cu
