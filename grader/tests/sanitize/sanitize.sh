# shellcheck shell=bash
# ./cdplab sanitize [-DOPTION=VALUE...] [SUITE...]
# grader/setup.sh reads this, and lends it its functions.
: "${build:?}"

sanitized_tests() {
  local programs=grader/tests/run-cache plain=$build-test log reports status=0
  build+=-sanitize
  log=$build-test/sanitizer.log
  mkdir -p "$build-test/$programs"
  # What nvcc built for the plain tests holds nothing of cdplab, and is most of their time.
  [[ ! -d $plain/$programs ]] || cp -au "$plain/$programs/." "$build-test/$programs"
  # Some tests run cdplab as another user.
  install -m 666 /dev/null "$log"

  (run_test -Db_sanitize=address,undefined -Doptimization=g -Dlabs=false -Ddocs=false "$@") &
  wait $! || status=$?
  reports=$(tr -d '\0' <"$log")
  [[ -n $reports ]] || return "$status"
  printf '%s\n' "$reports"
  echo "The sanitizers reported the above, so the tests have failed."
  return 1
}
