suites += {
  'profile': {
    'sources': files(
      'command_test.cpp',
      'counters_test.cpp',
      'estimate_test.cpp',
      'report_test.cpp',
      'speed_test.cpp',
    ),
    'dependencies': authoring_dep,
    'depends': [cdplab_exe, cudart_library],
  },
}
