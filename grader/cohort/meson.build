cohort_needs = [authoring_dep, lms_dep, json_dep]
cohort_dep = declare_dependency(
  link_with: static_library(
    'cohort',
    files(
      'assignment.cpp',
      'autograder.cpp',
      'changes.cpp',
      'cohort.cpp',
      'grading.cpp',
      'marks.cpp',
      'out_folder.cpp',
      'packages.cpp',
      'policy.cpp',
      'pool.cpp',
      'results_file.cpp',
      'review.cpp',
      'run.cpp',
      'slurm.cpp',
      'store.cpp',
      'student_files.cpp',
      'summary.cpp',
      'tables.cpp',
    ),
    dependencies: cohort_needs,
    override_options: seldom_run,
  ),
  dependencies: cohort_needs,
)
