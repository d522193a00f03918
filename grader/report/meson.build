report_needs = [grade_dep, json_dep]
utf8_macros = dependency('icu-uc', include_type: 'system').partial_dependency(compile_args: true)
report_dep = declare_dependency(
  link_with: static_library(
    'report',
    files(
      'brief.cpp',
      'debug_command.cpp',
      'finding_text.cpp',
      'json.cpp',
      'result_text.cpp',
      'text.cpp',
      'tree_text.cpp',
      'window.cpp',
    ),
    dependencies: [report_needs, utf8_macros],
  ),
  dependencies: report_needs,
)
