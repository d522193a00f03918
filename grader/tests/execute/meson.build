subdir('gpu')

suites += {'schedules': {'sources': files('other_schedules_test.cpp', 'status_line_test.cpp'), 'dependencies': execute_dep}}
subdir('host')
