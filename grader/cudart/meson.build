# The stand-in for libcudart that host code links to, and the program that confines a lab's answer.
# Both live in the user's process, whose allocator and accesses they watch, so no sanitizer may.
cudart_library = []
if cuda_headers != ''
  stand_in = shared_library(
    'cdplab_cudart',
    files(
      '../model/error_codes.cpp',
      'accesses.cpp',
      'forwarded_calls.cpp',
      'crashes.cpp',
      'entry.cpp',
      'heap.cpp',
      'instrumentation.cpp',
      'library_calls.cpp',
      'link.cpp',
      'user_code.cpp',
    ),
    include_directories: grader_root,
    cpp_args: cuda_args + ['-fno-sanitize=all', '-ftls-model=initial-exec'],
    link_args: [
      '-fno-sanitize=all',
      '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
    ],
    link_depends: 'exports.map',
    dependencies: [threads_dep, dependency('dl')],
    install: true,
    install_dir: library_folder,
  )
  confined = executable(
    'cdplab_confined',
    'confined.cpp',
    include_directories: grader_root,
    cpp_args: '-fno-sanitize=all',
    # An answer can load no library, so all that it may need is here already.
    link_args: ['-fno-sanitize=all', '-Wl,--no-as-needed', '-lm', '-ldl', '-lpthread'],
    link_with: stand_in,
    dependencies: dependency('libseccomp', include_type: 'system'),
    install: true,
    install_dir: library_folder,
    install_rpath: '$ORIGIN',
  )
  cudart_library = [stand_in, confined]
endif
