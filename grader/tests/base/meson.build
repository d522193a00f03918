suites += {
  'base': {
    'sources': files('files_test.cpp', 'hash_test.cpp', 'launcher_test.cpp', 'output_test.cpp', 'process_test.cpp'),
    'dependencies': base_dep,
  },
}
