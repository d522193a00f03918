suites += {
  'cudart': files(
    'call_text_test.cpp',
    'command_test.cpp',
    'examples_test.cpp',
    'faults_test.cpp',
    'finding_pages_test.cpp',
    'interrupt_test.cpp',
    'recorded_test.cpp',
    'reported_test.cpp',
    'runner.cpp',
  ),
}
