suites += {
  'cohort': {
    'sources': files(
      'class_test.cpp',
      'commands_test.cpp',
      'fingerprint_test.cpp',
      'first_release_test.cpp',
      'pool_test.cpp',
      'slurm_test.cpp',
    ),
    'dependencies': cohort_dep,
    'depends': [cdplab_exe],
  },
}
