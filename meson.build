project(
  'cdplab',
  'cpp',
  version: '0.2.0',
  meson_version: '>= 1.0',
  default_options: [
    'cpp_std=c++20',
    'warning_level=2',
    'buildtype=custom',  # The default type would make nvcc build the labs with -G.
    'optimization=2',
    'debug=false',
  ],
)

# Designated initialisers leave members at their defaults on purpose.
add_project_arguments('-Wno-missing-field-initializers', language: 'cpp')

fs = import('fs')

# A folder that `cdplab init` lays out has the labs, and no grader to build.
if fs.is_dir('grader')
  subdir('grader')
endif
subdir('labs')
subdir('docs')
