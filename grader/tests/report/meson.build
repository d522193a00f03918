suites += {'report': {'sources': files('terminal_test.cpp'), 'dependencies': report_dep}}
subdir('html')
