suites += {'script': files('interpreter_test.cpp')}
