suites += {
  'grade': files(
    'grader_test.cpp',
    'marks_test.cpp',
    'our_labs_test.cpp',
    'typed_inputs_test.cpp',
  ),
}
subdir('checks')
