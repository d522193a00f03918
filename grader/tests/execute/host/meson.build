suites += {'host': files('confinement_test.cpp', 'host_lab_test.cpp')}
