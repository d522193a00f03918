suites += {
  'profile': files(
    'command_test.cpp',
    'counters_test.cpp',
    'estimate_test.cpp',
    'report_test.cpp',
    'speed_test.cpp',
  ),
}
