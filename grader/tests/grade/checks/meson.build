suites += {
  'checks': files(
    'access_checks_test.cpp',
    'allow_test.cpp',
    'generators_test.cpp',
    'order_checks_test.cpp',
    'read_patterns_test.cpp',
    'recursion_checks_test.cpp',
    'rules_test.cpp',
    'scene.cpp',
  ),
}
