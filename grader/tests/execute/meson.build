subdir('gpu')

suites += {'schedules': files('other_schedules_test.cpp', 'status_line_test.cpp')}
subdir('host')
