analysis_needs = [sim_dep]
analysis_dep = declare_dependency(
  link_with: static_library(
    'analysis',
    files(
      'argument_store.cpp',
      'deferred_accesses.cpp',
      'handovers.cpp',
      'happens_before.cpp',
      'kernel_traits.cpp',
      'order_tracker.cpp',
      'owners.cpp',
      'pointee.cpp',
      'race_detector.cpp',
      'record_pool.cpp',
      'read_patterns.cpp',
      'recorder.cpp',
      'volatile_classifier.cpp',
      'shadow.cpp',
      'launch_order_watch.cpp',
    ),
    dependencies: analysis_needs,
    override_options: ['optimization=2'],
  ),
  dependencies: analysis_needs,
)

subdir('profile')
