suites += {
  'course': {
    'sources': files('catalog_test.cpp', 'course_test.cpp', 'inputs_test.cpp'),
    'dependencies': course_dep,
  },
}
