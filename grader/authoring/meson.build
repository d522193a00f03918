authoring_needs = [report_dep]
authoring_dep = declare_dependency(
  link_with: static_library(
    'authoring',
    files(
      'export.cpp',
      'handout_files.cpp',
      'handout_writer.cpp',
      'idle_answers.cpp',
      'lab_notebook.cpp',
      'mutation/code.cpp',
      'mutation/fate.cpp',
      'mutation/launch_edits.cpp',
      'mutation/mutants.cpp',
      'mutation/statement_edits.cpp',
      'mutation/token_edits.cpp',
    ),
    dependencies: authoring_needs,
    override_options: seldom_run,
  ),
  dependencies: authoring_needs,
)
