#!/usr/bin/env bash
# Builds cdplab while the platform builds its image, so that grading starts at once.
set -euo pipefail
launcher=$(dirname -- "$0")/cdplab/cdplab
chmod +x "$launcher"

# Not under /root: without Landlock, the compilers run as a user who cannot read that.
export XDG_DATA_HOME=/opt
umask 022

"$launcher" --version && exit

echo "Installing Miniforge, through which cdplab gets the CUDA compiler."
# Gradescope also offers images without apt, such as Fedora, and those come with curl.
if command -v apt-get >/dev/null; then
  apt-get update
  DEBIAN_FRONTEND=noninteractive apt-get install -y --no-install-recommends ca-certificates curl
fi
installer=$(mktemp --suffix=.sh)
curl --fail --location --output "$installer" \
  "https://github.com/conda-forge/miniforge/releases/latest/download/Miniforge3-Linux-$(uname -m).sh"
bash "$installer" -b -u -p /opt/miniforge
PATH=$PATH:/opt/miniforge/condabin "$launcher" --version
