suites += {
  'base': files(
    'files_test.cpp',
    'hash_test.cpp',
    'launcher_test.cpp',
    'output_test.cpp',
    'process_test.cpp',
  ),
}
