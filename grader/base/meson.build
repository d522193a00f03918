# As seen from the program, so that an installation can be moved.
layout = {'SOURCE': meson.project_source_root()}
foreach name, folder : {'DATA': data_folder, 'LIBRARIES': library_folder}
  relative = run_command(
    'realpath', '--canonicalize-missing', '--no-symlinks',
    '--relative-to', get_option('prefix') / program_folder, get_option('prefix') / folder,
    check: true,
  )
  layout += {name: relative.stdout().strip()}
endforeach
configure_file(input: 'layout.hpp.in', output: 'layout.hpp', configuration: layout)

base_needs = [fmt_dep, threads_dep, dependency('libcrypto', include_type: 'system')]
base_dep = declare_dependency(
  link_with: static_library(
    'base',
    files(
      'child.cpp',
      'code_tokens.cpp',
      'environment.cpp',
      'files.cpp',
      'hash.cpp',
      'installation.cpp',
      'output.cpp',
      'parts.cpp',
      'process.cpp',
      'version.cpp',
      'worker.cpp',
    ),
    cpp_args: '-DCDPLAB_VERSION="@0@"'.format(meson.project_version()),
    include_directories: grader_root,
    dependencies: base_needs,
  ),
  include_directories: grader_root,
  dependencies: base_needs,
)
