suites += {'explain': {'sources': files('advice_test.cpp'), 'dependencies': report_dep}}
