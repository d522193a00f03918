suites += {
  'debug': {
    'sources': files('command_test.cpp', 'dap_test.cpp', 'prompt_test.cpp'),
    'dependencies': debug_dep,
    'depends': [cdplab_exe],
  },
}
