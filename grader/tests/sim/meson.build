suites += {'sim': files('names_test.cpp', 'printf_format_test.cpp', 'schedule_test.cpp')}
subdir('alu')
