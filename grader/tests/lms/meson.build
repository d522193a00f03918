suites += {'lms': files('download_test.cpp', 'gradebook_test.cpp', 'matcher_test.cpp')}
