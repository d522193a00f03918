#!/usr/bin/env bash
# Usage: cases.sh CASE
# One way to install, from start to end. `try` runs it as root in a bare system.
set -euo pipefail
# shellcheck source=grader/packaging/installs/expect.sh
source /try/expect.sh
home=/home/student

# Usage: as_student COMMAND...
as_student() {
  HOME=$home USER=student setpriv --reuid student --regid student --clear-groups -- "$@"
}

# Usage: timed WHAT COMMAND...
timed() {
  local TIMEFORMAT="$1 took %1R s, with %1U s of user and %1S s of system time"
  time "${@:2}"
}

# Afterwards the clone is the only checkout, and the files to try lie apart from it.
clone() {
  cd "$home"
  as_student git clone --quiet file:///home/origin/cdplab.git
  rm -r /home/origin
  install -m 644 cdplab/solutions/03_parent_child/parent_child.cu /tmp/solution.cu
  install -m 644 cdplab/solutions/f1_vector_add/vector_add.cu /tmp/
  install -m 644 cdplab/grader/tests/cudart/faults/parent_reads_child.{good,bad}.cu /tmp/
  cd cdplab
}

# Usage: readme_commands [as_student]
readme_commands() {
  local suites
  read -ra suites <<<"${SUITES:-}"
  timed "the first verdict" expect 1 'not-started' "$@" ./cdplab check
  expect 0 '^[1-9][0-9]* passed, 0 failed' "$@" ./cdplab test "${suites[@]}"
  cd /
  mv "$home/cdplab" "$home/moved clône"
}

case_clone() {
  clone
  readme_commands
  chmod -R go-w "$home/moved clône"
  chown -R root "$home/moved clône"
  as_student bash /try/use.sh "$home/moved clône/cdplab" /usr/local/cuda
}

# Usage: through_conda TOOLKIT_THAT_IT_SHOULD_USE
through_conda() {
  clone
  PATH=$PATH:/try readme_commands as_student
  as_student bash /try/use.sh "$home/moved clône/cdplab" "$1"
}

case_conda() { through_conda "$home/.local/share/cdplab/env"; }

case_conda-toolkit() {
  through_conda /usr/local/cuda
  [[ ! -e $home/.local/share/cdplab/env/bin/nvcc ]] || fail "a second toolkit was installed"
}

# As on Ubuntu 22.04: root, a toolkit and no conda client, and apt has only a Meson that is too old.
case_old-meson() {
  sed 's/bookworm/bullseye/' /etc/apt/sources.list >/etc/apt/sources.list.d/old.list
  printf '%s\n' 'Package: meson' 'Pin: release n=bullseye' 'Pin-Priority: 1001' >/etc/apt/preferences
  apt-get -qq update
  DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends meson
  expect 0 '^0\.' meson --version
  clone
  HOME=$home readme_commands
  bash /try/use.sh "$home/moved clône/cdplab" /usr/local/cuda
}

case_dist() {
  local packages
  clone
  mapfile -t packages < <(awk '$1 == "build" { print $2 }' grader/setup.sh)
  apt-get -qq update
  DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "${packages[@]}" xz-utils
  as_student meson setup build
  as_student meson dist -C build --no-tests
  as_student tar -C "$home" -xf build/meson-dist/cdplab-*.tar.xz
  cd "$home"/cdplab-*
  rm -r "$home/cdplab"
  as_student meson setup build --prefix "/opt/first préfix" -Dunity=on -Dunity_size=1000
  as_student ninja -C build
  meson install -C build --no-rebuild --quiet
  cd /
  rm -r "$home"/cdplab-*
  mv "/opt/first préfix" "/opt/moved préfix"
  expect_manual_and_completion "/opt/moved préfix"
  PATH="/opt/moved préfix/bin:$PATH" as_student bash /try/use.sh cdplab /usr/local/cuda
}

case_package() {
  local conda=(as_student /try/micromamba create --quiet --yes --override-channels)
  clone
  "${conda[@]}" --prefix "$home/tools" --channel conda-forge rattler-build
  PATH=$PATH:$home/tools/bin as_student rattler-build build --recipe grader/packaging/conda \
    --output-dir "$home/packages" --no-build-id --channel conda-forge
  cd /
  rm -rf "$home"/{cdplab,tools,packages/bld} /var/cache/conda/cdplab-*
  "${conda[@]}" --prefix "$home/énv" --channel "file://$home/packages" --channel conda-forge cdplab
  rm -r "$home/packages"
  expect_manual_and_completion "$home/énv"
  chmod -R a-w "$home/énv/share/cdplab"
  # It is not activated, and a toolkit that the shell names must not displace its own.
  install -D /bin/false /tmp/other/bin/nvcc
  CUDA_HOME=/tmp/other as_student bash /try/use.sh "$home/énv/bin/cdplab" "$home/énv"
}

# The git URL makes the wheel on its way, so one build serves both.
case_pip() {
  local name
  apt-get -qq update
  DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends g++ python3-venv
  clone
  cd "$home"
  for name in git whéel; do as_student python3 -m venv "$name env"; done
  timed "building and installing" as_student "git env/bin/pip" install --quiet \
    "git+file://$home/cdplab@$(as_student git -C cdplab rev-parse HEAD)"
  find .cache/pip/wheels -name 'cdplab-*.whl' -exec mv {} /tmp \;
  rm -r cdplab .cache
  timed "installing the wheel" as_student "whéel env/bin/pip" install --quiet /tmp/cdplab-*.whl
  timed "the first verdict" expect 0 PASSED \
    as_student "whéel env/bin/cdplab" check parent_child --file /tmp/solution.cu
  for name in git whéel; do
    as_student bash /try/use.sh "$home/$name env/bin/cdplab" "$home/$name env/.*/nvidia/cu13"
  done
  DEBIAN_FRONTEND=noninteractive apt-get -qq purge -y --autoremove g++ >/dev/null
  expect 1 'apt install g\+\+' as_student "whéel env/bin/cdplab" doctor
  expect 3 'g\+\+.* not found' as_student "whéel env/bin/cdplab" check vector_add --file /tmp/vector_add.cu
  expect 3 'g\+\+.* not found' as_student "whéel env/bin/cdplab" run /tmp/parent_reads_child.good.cu
}

expect_manual_and_completion() {
  local file
  for file in man/man1/cdplab.1 bash-completion/completions/cdplab zsh/site-functions/_cdplab \
    fish/vendor_completions.d/cdplab.fish; do
    expect 0 cdplab cat "$1/share/$file"
  done
}

for tool in g++ meson ninja pkg-config nvcc; do
  ! command -v "$tool" || fail "this system is not bare"
done
"case_$1"
