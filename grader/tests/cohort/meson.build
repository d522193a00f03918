suites += {
  'cohort': files(
    'class_test.cpp',
    'commands_test.cpp',
    'fingerprint_test.cpp',
    'mishaps_test.cpp',
    'pool_test.cpp',
    'slurm_test.cpp',
  ),
}
