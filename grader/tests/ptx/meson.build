suites += {'ptx': files('parser_test.cpp')}
