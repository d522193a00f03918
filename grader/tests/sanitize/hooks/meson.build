hooks_args = [
  '-fno-sanitize=all',
  '-DCDPLAB_DEFAULT_LOG="@0@"'.format(meson.project_build_root() / 'sanitizer.log'),
]

# Every program uses base, and so gets the hooks.
base_dep = declare_dependency(
  link_with: [
    static_library(
      'sanitizer_hooks',
      files('log.cpp'),
      cpp_args: hooks_args,
      dependencies: base_dep,
    ),
  ],
  link_args: '-Wl,--undefined=map_sanitizer_log',
  dependencies: base_dep,
)
