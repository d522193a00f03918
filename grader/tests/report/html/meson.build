suites += {'html': files('browser_test.cpp', 'page_test.cpp', 'samples.cpp')}
