suites += {
  'explain': {'sources': files('advice_test.cpp', 'causes_test.cpp'), 'dependencies': report_dep},
}
