# A package with the grader, the labs and the compilers that it needs. From the top folder:
#   rattler-build build --recipe grader/packaging/conda --output-dir ../packages
# For a driver that is too old for CUDA 13, add: --variant cuda=12.9
context:
  cuda_version: ${{ cuda | default("13.0") }}

package:
  name: cdplab
  version: 0.2.0

source:
  path: ../../..

build:
  string: cuda${{ cuda_version | version_to_buildstring }}_h${{ hash }}_0
  script:
    - if command -v ccache; then export CXX="ccache $CXX"; fi
    - export CDPLAB_CUDA=$PREFIX
    - meson setup build-conda --prefix="$PREFIX" --libdir=lib --strip -Dunity=on -Dunity_size=1000
    - meson install -C build-conda

requirements:
  build:
    - gxx_${{ target_platform }} 12.*
    - sysroot_${{ target_platform }} 2.28.*
    - meson >=1.0
    - ninja
    - pkg-config
  host:
    - cli11
    - cuda-version ${{ cuda_version }}.*
    - cuda-cudart-dev
    - cuda-crt-dev_${{ target_platform }}
    - elfutils
    - bzip2
    - liblzma-devel
    - zlib
    - zstd
    - fmt >=9,<11
    - icu
    - libarchive
    - libseccomp
    - lua 5.4.*
    - nlohmann_json
    - openssl
    - tomlplusplus
  run:
    - cuda-version ${{ cuda_version }}.*
    - cuda-nvcc
    - cuda-nvrtc-dev
    - gxx 12.*
  ignore_run_exports:
    by_name:
      - cuda-cudart # Only its headers are used.

tests:
  - script:
      - cdplab doctor
      - cdplab verify parent_child --gpu=off

about:
  summary: A teaching lab for CUDA Dynamic Parallelism, with a grader that needs no GPU
