suites += {
  'grade': {
    'sources': files(
      'grader_test.cpp',
      'marks_test.cpp',
      'our_labs_test.cpp',
      'typed_inputs_test.cpp',
    ),
    'dependencies': authoring_dep,
  },
}
subdir('checks')
