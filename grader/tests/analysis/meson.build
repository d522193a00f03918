suites += {
  'analysis': files(
    'arguments_test.cpp',
    'card_test.cpp',
    'findings_test.cpp',
    'history_test.cpp',
    'inline_ptx_test.cpp',
    'limits_test.cpp',
    'random_programs_test.cpp',
    'run_test.cpp',
    'shortcuts_test.cpp',
    'undefined_test.cpp',
    'tolerance_test.cpp',
    'volatile_test.cpp',
  ),
}
