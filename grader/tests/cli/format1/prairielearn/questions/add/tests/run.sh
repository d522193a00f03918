#!/usr/bin/env bash
# Grades /grade/student. PrairieLearn runs this file as /grade/tests/run.sh.
set -eu
top=$(cd -- "$(dirname -- "$0")/.." && pwd)
options=()

# It stays if the grader is killed, and costs the student no attempt.
mkdir -p "$top/results" "$top/student"
cat >"$top/results/results.json" <<'END'
{"gradable": false,
 "format_errors": "The grader stopped, which is not your fault. Please tell your instructor."}
END

# Without Landlock, these modes keep the hidden cases from the compilers. If they cannot be set,
# cdplab says whether that matters.
chmod -R go-rwx "$top/tests/course" "$top/student" || true

# PrairieLearn reads the results only if this script exits with 0.
cdplab autograde prairielearn "$top/tests/course" "$top/student" \
  "$top/results/results.json" "${options[@]}" ||
  echo "cdplab ended with status $?, so this submission is not gradable."
