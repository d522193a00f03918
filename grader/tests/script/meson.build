suites += {'script': {'sources': files('interpreter_test.cpp'), 'dependencies': script_dep}}
