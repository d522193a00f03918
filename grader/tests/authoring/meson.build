suites += {'authoring': {'sources': files('mutants_test.cpp'), 'dependencies': authoring_dep}}
