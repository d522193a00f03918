suites += {'authoring': files('mutants_test.cpp')}
