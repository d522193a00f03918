suites += {
  'sim': {
    'sources': files('names_test.cpp', 'printf_format_test.cpp', 'schedule_test.cpp'),
    'dependencies': sim_dep,
  },
}
subdir('alu')
