suites += {'report': files('terminal_test.cpp')}
subdir('html')
