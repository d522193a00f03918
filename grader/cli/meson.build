cli_sources = files(
  'appeal.cpp',
  'autograder.cpp',
  'check.cpp',
  'class_context.cpp',
  'command.cpp',
  'commands.cpp',
  'completion.cpp',
  'context.cpp',
  'dashboard.cpp',
  'debug.cpp',
  'debug_target.cpp',
  'docs.cpp',
  'doctor.cpp',
  'grade.cpp',
  'handout.cpp',
  'hint.cpp',
  'list.cpp',
  'man_page.cpp',
  'mutate.cpp',
  'new.cpp',
  'pack.cpp',
  'profile.cpp',
  'progress.cpp',
  'reset.cpp',
  'run.cpp',
  'screen.cpp',
  'slurm.cpp',
  'verify.cpp',
  'workspace.cpp',
)
cli_needs = [authoring_dep, debug_dep, cohort_dep]
cli_dep = declare_dependency(
  link_with: [
    static_library('cli', cli_sources, dependencies: cli_needs, override_options: seldom_run),
    # Apart and unoptimised: CLI11 takes long to compile and no time to run.
    static_library(
      'cli_parse',
      'parse.cpp',
      dependencies: [base_dep, dependency('CLI11', include_type: 'system')],
      override_options: ['optimization=0'],
    ),
  ],
  dependencies: cli_needs,
)

cdplab_exe = executable(
  'cdplab',
  'main.cpp',
  dependencies: cli_dep,
  # Not linked, but `run` needs it.
  link_depends: cudart_library,
  install: true,
  install_dir: program_folder,
)
