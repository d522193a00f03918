suites += {
  'compile': {
    'sources': files('machine_test.cpp', 'mistakes_test.cpp', 'sandbox_test.cpp', 'valid_test.cpp'),
    'dependencies': explain_dep,
  },
}
