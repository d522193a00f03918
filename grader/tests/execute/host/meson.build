suites += {
  'host': {
    'sources': files('confinement_test.cpp', 'host_lab_test.cpp'),
    'dependencies': [grade_dep, dependency('libseccomp', include_type: 'system')],
  },
}
