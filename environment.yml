# Everything that cdplab needs, for a machine without root or without a CUDA Toolkit.
# ./cdplab installs from this list by itself. It leaves out the lines marked "cuda" where there is
# a toolkit, and those marked "docs" or "test" until they are needed.
name: cdplab
channels:
  - conda-forge
  - nodefaults
dependencies:
  - gxx=12  # The newest that every nvcc from 12.0 on accepts.
  - meson>=1.0
  - ninja
  - pkg-config
  - cli11
  - elfutils
  - bzip2  # This and the next three are named by the pkg-config files of elfutils.
  - liblzma-devel
  - zlib
  - zstd
  - fmt>=9,<11  # Later ones split their headers differently.
  - icu
  - libarchive
  - libseccomp
  - lua=5.4
  - nlohmann_json
  - openssl
  - tomlplusplus
  - cuda-version=13.0  # cuda
  - cuda-nvcc  # cuda
  - cuda-nvrtc-dev  # cuda
  - doxygen  # docs
  - gtest  # test
  - gmock  # test
