# shellcheck shell=bash
# The assertions of cases.sh and use.sh.

fail() {
  echo "FAILED: $*"
  exit 1
}

# Usage: expect STATUS PATTERN COMMAND...
expect() {
  local wanted=$1 pattern=$2 status=0 output
  shift 2
  echo "\$ $*"
  output=$("$@" 2>&1) || status=$?
  tail -n 60 <<<"$output"
  ((status == wanted)) || fail "the status is $status, and should be $wanted"
  grep -qE -- "$pattern" <<<"$output" || fail "no line matches: $pattern"
}
