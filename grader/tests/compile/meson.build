suites += {
  'compile': files(
    'machine_test.cpp',
    'mistakes_test.cpp',
    'sandbox_test.cpp',
    'valid_test.cpp',
  ),
}
