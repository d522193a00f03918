suites += {'course': files('catalog_test.cpp', 'course_test.cpp', 'inputs_test.cpp')}
