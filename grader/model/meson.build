model_needs = [base_dep]
model_dep = declare_dependency(
  link_with: static_library(
    'model',
    files(
      'arguments.cpp',
      'counters.cpp',
      'error_codes.cpp',
      'finding.cpp',
      'h100.cpp',
      'job.cpp',
      'profile.cpp',
      'run.cpp',
    ),
    dependencies: model_needs,
  ),
  dependencies: model_needs,
)
