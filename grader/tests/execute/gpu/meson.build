suites += {'gpu': files('real_card_test.cpp', 'worker_card_test.cpp')}
