suites += {'debug': files('command_test.cpp', 'dap_test.cpp', 'prompt_test.cpp')}
