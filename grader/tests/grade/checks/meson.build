suites += {
  'checks': {
    'sources': files(
      'access_checks_test.cpp',
      'allow_test.cpp',
      'generators_test.cpp',
      'order_checks_test.cpp',
      'recursion_checks_test.cpp',
      'scene.cpp',
    ),
    'dependencies': grade_dep,
  },
}
