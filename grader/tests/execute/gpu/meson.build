suites += {
  'gpu': {'sources': files('real_card_test.cpp', 'worker_card_test.cpp'), 'dependencies': gpu_dep},
}
