# Optimised, because the tests go through some twenty million cases.
alu_cases_dep = declare_dependency(
  link_with: static_library(
    'alu_cases',
    files('answers.cpp', 'forms.cpp', 'operands.cpp'),
    dependencies: [alu_dep, fmt_dep, threads_dep],
    override_options: ['optimization=1'],
  ),
  dependencies: [alu_dep, fmt_dep, threads_dep],
)

suites += {'alu': files('operation_test.cpp', 'recordings_test.cpp', 'soft_float_test.cpp')}

# The recorder needs a GPU to run, and the driver's header and link stub to build.
recorder_nvcc = find_program('nvcc', '/usr/local/cuda/bin/nvcc', required: false, disabler: true)
recorder_toolkit = import('fs').parent(import('fs').parent(recorder_nvcc.full_path()))
recorder_headers = '-idirafter' + recorder_toolkit / 'include'
recorder_driver = meson.get_compiler('cpp').find_library(
  'cuda',
  dirs: recorder_toolkit / 'lib64/stubs',
  has_headers: 'cuda.h',
  header_args: recorder_headers,
  required: false,
  disabler: true,
)
executable(
  'alu_record',
  files('probe.cpp', 'probed_card.cpp', 'record.cpp'),
  cpp_args: recorder_headers,
  dependencies: [alu_cases_dep, recorder_driver],
  build_by_default: false,
)
