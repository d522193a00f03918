suites += {'layers': files('layers_test.cpp')}
