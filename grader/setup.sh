# shellcheck shell=bash
# The slow half of the launcher: installing and building. ./cdplab reads it when there is work.
: "${root:?}" "${build:?}" "${stamp:?}" "${toolkit_choice:?}"

conda_home=${CDPLAB_CONDA:-${XDG_DATA_HOME:-${HOME:-$build}/.local/share}/cdplab}
conda_prefix=
users_path=$PATH

# conda's g++ cannot link from a folder with a space in its path.
avoid_spaces_in_conda_home() {
  [[ $conda_home == *[[:space:]]* ]] || return 0
  conda_home=/var/tmp/cdplab-$UID
  mkdir -m 700 "$conda_home" 2>/dev/null || [[ -O $conda_home && ! -L $conda_home ]] ||
    give_up "Set CDPLAB_CONDA to a folder of yours whose path has no space."
}

# Each line: who needs it, the Debian package, and a command that succeeds if it is there.
requirements() {
  cat <<'END'
build g++ has_compiler
build meson has_meson
build ninja-build command -v ninja
build pkg-config command -v pkg-config
build libcli11-dev pkg-config CLI11
build libfmt-dev pkg-config fmt
build libicu-dev pkg-config icu-uc
build libarchive-dev pkg-config libarchive
build libdw-dev pkg-config libdw
build liblua5.4-dev has_lua
build libseccomp-dev pkg-config libseccomp
build nlohmann-json3-dev pkg-config nlohmann_json
build libssl-dev pkg-config libcrypto
build libtomlplusplus-dev has_header toml++/toml.h
docs doxygen command -v doxygen
test libgtest-dev pkg-config gtest_main
test libgmock-dev pkg-config gmock
END
}

# Usage: at_least MINIMUM VERSION
at_least() { printf '%s\n' "$1" "$2" | sort --version-sort --check=quiet; }
has_compiler() { at_least 11 "$(g++ -dumpversion)"; }
has_header() {
  g++ -I "${CONDA_PREFIX:-/usr}/include" -E -x c++ - <<<"#if !__has_include(<$1>)"$'\n#error\n#endif'
}
has_lua() { pkg-config lua5.4 || pkg-config "lua >= 5.4" "lua < 5.5"; }
has_meson() { at_least 1.0 "$(meson --version)"; }

# Prints the folder of a CUDA Toolkit of version 12 or later. The grader looks in the same places.
find_toolkit() {
  local folder folders nvcc
  nvcc=$(readlink -f "$(command -v nvcc)") || true
  folders=("${CUDA_HOME:-}" "${CUDA_PATH:-}" "${nvcc%/bin/nvcc}" /usr/local/cuda)
  [[ -z ${CDPLAB_CUDA:-} ]] || folders=("$CDPLAB_CUDA")
  for folder in "${folders[@]}"; do
    [[ -n $folder && -x $folder/bin/nvcc ]] || continue
    at_least 12 "$("$folder/bin/nvcc" --version | sed -n 's/.*, V//p')" && echo "$folder"
    return
  done
  return 1
}

# Usage: missing_packages PURPOSES
missing_packages() {
  local purpose package check
  requirements | while read -r purpose package check; do
    [[ $1 != *$purpose* ]] || $check &>/dev/null || echo "$package"
  done
}

confirm() {
  local answer
  say "$@"
  [[ -t 0 && -t 2 ]] || return 0
  read -r -p "cdplab: Go ahead? [Y/n] " answer || answer=n
  [[ $answer == "" || $answer == [Yy]* ]] || give_up "Nothing was installed."
}

# Runs a command, and shows the end of its output only if it fails.
quietly() {
  "$@" >"$build/launcher.log" 2>&1 </dev/null && return
  tail -n 30 "$build/launcher.log" >&2
  say "That failed. All that it printed is in $build/launcher.log."
  return 1
}

# Fails if apt is not ours to use, or cannot supply these packages.
install_with_apt() {
  local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=300)
  local install=(install -qq -y --no-install-recommends "$@") size
  command -v apt-get >/dev/null || return 1
  if [[ $(id -u) != 0 ]]; then
    sudo -n true 2>/dev/null || [[ -t 0 && " $(id -Gn) " == *" sudo "* ]] || return 1
    apt=(sudo "${apt[@]}")
  fi
  say "Asking apt for what is missing: $*"
  "${apt[@]}" -qq update || true
  # As on Ubuntu 22.04, whose libraries are too old as well.
  [[ " $* " != *" meson "* ]] ||
    at_least 1.0 "$(LC_ALL=C apt-cache policy meson | sed -n 's/ *Candidate: //p')" || return 1
  size=$(apt-get --print-uris "${install[@]}" | awk '{n += $3} END {printf "%d", n / 1e6 + 1}') ||
    return 1
  confirm "apt will download about $size MB, and install it for all users of this machine."
  quietly "${apt[@]}" "${install[@]}"
}

# Usage: use_conda_environment PREFIX
use_conda_environment() {
  conda_prefix=$1
  export PATH=$conda_prefix/bin:$PATH CXX=g++ NVCC_CCBIN=$conda_prefix/bin/g++
  ! command -v ccache >/dev/null || CXX="ccache g++"
  export CPLUS_INCLUDE_PATH=$conda_prefix/include
  export PKG_CONFIG_PATH=$conda_prefix/lib/pkgconfig:$conda_prefix/share/pkgconfig
  [[ ! -x $conda_prefix/bin/nvcc ]] || export CDPLAB_CUDA=${CDPLAB_CUDA:-$conda_prefix}
}

# Prints the packages of environment.yml, less those marked for a purpose that is not given.
conda_packages() {
  awk -v purposes="$1" '/^dependencies:/ { listed = 1 }
    listed && $1 == "-" && (NF != 4 || index(purposes, $4)) { print $2 }' "$root/environment.yml"
}

# The conda environment comes first on PATH once it is in use, and its Python has no pip.
users_python() { PATH=$users_path python3 "$@"; }

# Usage: install_without_client PACKAGE...
install_without_client() {
  local library=$conda_home/rattler
  users_python -m pip install --upgrade --target "$library" 'py-rattler>=0.30,<0.31' &&
    PYTHONPATH=$library users_python "$root/grader/packaging/python/conda_forge.py" \
      "$conda_home/env" "$@"
}

has_pip() { users_python -m pip --version &>/dev/null; }

# Fails if there is neither a conda client nor pip.
install_with_conda() {
  local purposes=$1 client verb packages size="about 1.3 GB"
  client=$(command -v micromamba mamba conda "${MAMBA_EXE:-}" "${CONDA_EXE:-}" | sed -n 1p) || true
  [[ -n $client ]] || has_pip || install_with_apt python3-pip || return 1
  # Without a client, a toolkit that is installed already would be removed if it were left out.
  if [[ -x $conda_home/env/bin/nvcc ]] || ! find_toolkit >/dev/null; then
    purposes+=" cuda" size="about 2 GB"
  fi
  [[ ! -d $conda_home/env/conda-meta ]] || size="up to ${size#about }"
  mapfile -t packages < <(conda_packages "$purposes")
  confirm "These will be installed from conda-forge: ${packages[*]}" \
    "They take $size in $conda_home, and a few minutes."
  mkdir -p "$conda_home" || give_up "Set CDPLAB_CONDA to a folder that you can write in."
  (
    flock 8 || true
    [[ -n $client ]] || { quietly install_without_client "${packages[@]}"; exit; }
    # The launcher of another folder may have made it meanwhile, and `create` would wipe it.
    verb=create
    [[ ! -d $conda_home/env/conda-meta ]] || verb=install
    quietly "$client" "$verb" --yes --prefix "$conda_home/env" --override-channels \
      --channel conda-forge "${packages[@]}"
  ) 8>"$conda_home/lock" || exit 3
  use_conda_environment "$conda_home/env"
}

has_all() { find_toolkit >/dev/null && [[ -z $(missing_packages "$1") ]]; }

# Usage: install_missing PURPOSES
install_missing() {
  local missing
  if has_all "$1"; then
    # One that the user made and activated is remembered, so that later runs need no activation.
    [[ $(command -v g++) != "${CONDA_PREFIX:-none}/bin/g++" ]] ||
      use_conda_environment "$CONDA_PREFIX"
    return
  fi
  [[ -z ${CDPLAB_CUDA:-} ]] || find_toolkit >/dev/null ||
    give_up "CDPLAB_CUDA names $CDPLAB_CUDA, which has no bin/nvcc of CUDA 12.0 or later." \
      "Correct it, or unset it so that cdplab finds or installs a toolkit."
  avoid_spaces_in_conda_home
  if [[ -d $conda_home/env/conda-meta ]]; then
    use_conda_environment "$conda_home/env"
    has_all "$1" && return
  elif find_toolkit >/dev/null; then
    mapfile -t missing < <(missing_packages "$1")
    install_with_apt "${missing[@]}" && has_all "$1" && return
  fi
  install_with_conda "$1" && has_all "$1" && return
  mapfile -t missing < <(missing_packages "$1")
  find_toolkit >/dev/null || missing+=("a CUDA Toolkit 12.0 or later")
  say "These are missing, and could not be installed: ${missing[*]}"
  [[ -z $conda_prefix ]] || give_up "Delete $conda_prefix, and run this command again."
  give_up "Install Miniforge, which needs no root (https://conda-forge.org/download/), open a new" \
    "terminal, and run this command again: it then installs the rest by itself." \
    "On a cluster, 'module load cuda' and 'module load conda' may be enough."
}

# Takes the lock of $build until this shell ends, so that two runs do not build at once.
lock_build() {
  mkdir -p "$build" || give_up "Set CDPLAB_BUILD to a folder that you can write in."
  exec 9>"$build/launcher.lock"
  flock --nonblock 9 && return
  say "Waiting for another cdplab to finish building."
  flock 9 || true # Some network file systems have no locks.
}

# Usage: configure MESON_OPTION...
configure() {
  local settings record=$build/launcher.settings link=()
  settings="$root $conda_prefix $(find_toolkit) $*"
  [[ ! -f $build/build.ninja || $(cat "$record" 2>/dev/null) != "$settings" ]] || return 0
  # Meson keeps absolute paths and compilers, so a moved or changed set-up starts afresh.
  rm -rf "$build"/meson-{private,info} "$record"
  [[ -z $conda_prefix ]] || link=("-Dcpp_link_args=-Wl,-rpath,$conda_prefix/lib")
  quietly meson setup "$build" "$root" -Dunity=on -Dunity_size=1000 "${link[@]}" "$@" || exit 3
  echo "$settings" >"$record"
}

compile() {
  # Ninja would run more jobs than there are cores, and each takes up to 2 GB.
  local ninja=(ninja -C "$build" -j "$(nproc)" "$@")
  if [[ -t 2 ]]; then "${ninja[@]}" >&2; else quietly "${ninja[@]}"; fi || give_up "The build failed."
}

build_program() {
  lock_build
  is_current && return
  conda_prefix=
  install_missing build
  say "Building the grader. The first time takes a few minutes; later runs start at once."
  # Written first, so that a file that changes during the build is newer.
  printf '%s\n' "$conda_prefix" "$toolkit_choice" >"$stamp.new"
  configure
  compile
  mv "$stamp.new" "$stamp"
}

run_docs() {
  build+=-docs
  lock_build
  install_missing "build docs"
  configure -Ddocs=true
  compile docs
  echo "$build/docs/html/index.html"
}

run_bench() {
  "$root/cdplab" --version >&2
  command -v oclgrind-kernel >/dev/null || install_with_apt oclgrind ||
    say "Oclgrind is not installed, so the part named stencil will fail."
  install_missing build
  PATH=$PATH:$(find_toolkit)/bin python3 -B "$root/grader/bench/bench.py" "$@"
}

run_fuzz() {
  # shellcheck source=grader/tests/fuzz/fuzz.sh
  source "$root/grader/tests/fuzz/fuzz.sh"
  fuzz_targets "$@"
}

run_sanitize() {
  # shellcheck source=grader/tests/sanitize/sanitize.sh
  source "$root/grader/tests/sanitize/sanitize.sh"
  sanitized_tests "$@"
}

# Only Debian's own Chromium will do: Ubuntu's is a snap, which cannot read the tests' files.
offer_browser() {
  command -v chromium >/dev/null && return
  { apt-cache show chromium-common &>/dev/null && (install_with_apt chromium); } ||
    say "Chromium is not installed, so the tests that need a browser will be skipped."
}

run_test() {
  local word options=() suites=() toolkit
  for word; do
    if [[ $word == -D* ]]; then options+=("$word"); else suites+=("$word"); fi
  done
  build+=-test
  lock_build
  install_missing "build docs test"
  [[ ${#suites[@]} != 0 && " ${suites[*]} " != *" html "* ]] || offer_browser
  # Meson looks for nvcc on PATH, and passes it the linker flags of a conda shell, which it refuses.
  toolkit=$(find_toolkit)
  export PATH=$PATH:$toolkit/bin CUDA_PATH=$toolkit CUDA_HOME=$toolkit
  unset LDFLAGS CDPLAB_ROOT CDPLAB_BUILD
  say "Building the tests in $build."
  # The simulator's folders ask for -O2 whatever this says. The rest would only build more slowly.
  configure -Doptimization=1 -Dtests=true -Dlabs=true -Ddocs=true "${options[@]}"
  # Meson itself builds just what the chosen suites need.
  ((${#suites[@]} > 0)) || compile
  rm -f "$build/meson-logs/testlog.json"
  meson test -C "$build" --print-errorlogs "${suites[@]}" 9>&- || true
  python3 "$root/grader/tests/count.py" "$build/meson-logs/testlog.json"
}
