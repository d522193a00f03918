suites += {'explain': files('advice_test.cpp', 'causes_test.cpp')}
