hooks_args = [
  '-fno-sanitize=all',
  '-DCDPLAB_DEFAULT_LOG="@0@"'.format(meson.project_build_root() / 'sanitizer.log'),
  '-DCDPLAB_HOOKS_FOLDER="@0@"'.format(meson.current_build_dir()),
]

# Every program uses base, and so gets the hooks.
base_dep = declare_dependency(
  link_with: [
    static_library(
      'sanitizer_hooks',
      files('log.cpp', 'preload.cpp'),
      cpp_args: hooks_args,
      dependencies: base_dep,
    ),
    # Only preload.cpp loads it. It is here to be built in time.
    shared_library('sanitizer_log', 'log.cpp', cpp_args: hooks_args),
  ],
  link_args: '-Wl,--undefined=map_sanitizer_log,--wrap=execvp',
  dependencies: base_dep,
)
