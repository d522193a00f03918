suites += {'layers': {'sources': files('layers_test.cpp'), 'dependencies': base_dep}}
