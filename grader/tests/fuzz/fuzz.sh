# shellcheck shell=bash
# ./cdplab fuzz [TARGET...] [--seconds N] [-DOPTION=VALUE...]
# grader/setup.sh reads this, and lends it its functions.
: "${root:?}" "${build:?}"
fuzz_folder=grader/tests/fuzz

has_libfuzzer() {
  clang++ -fsanitize=fuzzer,address -x c++ -o "$build/probe" - &>/dev/null \
    <<<'extern "C" int LLVMFuzzerTestOneInput(const char*, unsigned long) { return 0; }'
}

# Usage: for_processor_seconds SECONDS FUZZER ARGUMENT...
# libFuzzer's own limit is on wall time, of which a busy machine gives it little.
for_processor_seconds() {
  local ticks=$(($1 * $(getconf CLK_TCK))) fuzzer stat
  "${@:2}" &
  fuzzer=$!
  while sleep 1 && read -ra stat 2>/dev/null <"/proc/$fuzzer/stat"; do
    # User and system time. At this signal it ends after the current input.
    ((stat[13] + stat[14] < ticks)) || kill -USR1 "$fuzzer" 2>/dev/null || true
  done
  wait "$fuzzer"
}

# Usage: fuzz_one TARGET SECONDS
# New inputs go into the build folder, and a finding among the kept ones, where it is a test.
fuzz_one() {
  local corpus=$build/corpus/$1 inputs=$root/$fuzz_folder/inputs/$1 log=$build/$1.log flags=()
  [[ ! -f $root/$fuzz_folder/$1.dict ]] || flags+=("-dict=$root/$fuzz_folder/$1.dict")
  mkdir -p "$corpus"
  # The entropic schedule would take a third of the time of host_messages for its bookkeeping.
  if for_processor_seconds "$2" "$build/$fuzz_folder/$1" "${flags[@]}" -timeout=30 \
    -entropic=0 -print_final_stats=1 -artifact_prefix="$inputs/" "$corpus" "$inputs" &>"$log"; then
    echo "$1: no finding in $(sed -n 's/^stat::number_of_executed_units: *//p' "$log") runs."
    return
  fi
  grep -av '^#[0-9]' "$log" | tail -n 80 >&2
  echo "$1: FAILED. See $log"
  return 1
}

fuzz_targets() {
  local targets=() options=() seconds=60 status=0 target known
  mapfile -t known < <(ls "$root/$fuzz_folder/inputs")
  while (($# > 0)); do
    if [[ $1 == --seconds && ${2:-} =~ ^[1-9][0-9]*$ ]]; then
      seconds=$2
      shift
    elif [[ $1 == -D* ]]; then
      options+=("$1")
    elif [[ " ${known[*]} " == *" $1 "* ]]; then
      targets+=("$1")
    else
      say "Usage: cdplab fuzz [TARGET...] [--seconds N]" "The targets are: ${known[*]}"
      exit 2
    fi
    shift
  done
  ((${#targets[@]} > 0)) || targets=("${known[@]}")

  build+=-fuzz
  lock_build
  install_missing "build test"
  has_libfuzzer || { install_with_apt clang libclang-rt-dev && has_libfuzzer; } ||
    give_up "Fuzzing needs clang++ with libFuzzer. Debian has them as clang and libclang-rt-dev."
  export CXX=clang++
  ! command -v ccache >/dev/null || CXX="ccache $CXX"
  configure -Dtests=true -Dfuzz=true -Db_sanitize=address,undefined -Db_lundef=false "${options[@]}"
  compile "${targets[@]/#/$fuzz_folder/}"
  export UBSAN_OPTIONS=print_stacktrace=1 ASAN_OPTIONS=malloc_context_size=4:quarantine_size_mb=32
  [[ ! -w /dev/shm ]] || export TMPDIR=/dev/shm # Some targets write a file for each input.
  for target in "${targets[@]}"; do fuzz_one "$target" "$seconds" || status=1; done
  return "$status"
}
