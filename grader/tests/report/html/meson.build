suites += {
  'html': {
    'sources': files('browser_test.cpp', 'page_test.cpp', 'samples.cpp'),
    'dependencies': [report_dep, json_dep],
    'depends': [cdplab_exe],
  },
}
