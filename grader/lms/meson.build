lms_needs = [
  base_dep,
  dependency('libarchive', include_type: 'system'),
  dependency('icu-uc', include_type: 'system'),
]
lms_dep = declare_dependency(
  link_with: static_library(
    'lms',
    files(
      'archive.cpp',
      'claims.cpp',
      'columns.cpp',
      'csv.cpp',
      'download.cpp',
      'entry_name.cpp',
      'feedback.cpp',
      'file_clues.cpp',
      'identity.cpp',
      'intake.cpp',
      'layout.cpp',
      'matcher.cpp',
      'notebook.cpp',
      'roster.cpp',
      'roster_header.cpp',
      'source_text.cpp',
      'suspicions.cpp',
      'text.cpp',
      'upload.cpp',
    ),
    dependencies: [lms_needs, json_dep],
    override_options: seldom_run,
  ),
  dependencies: lms_needs,
)
