analysis_needs = [sim_dep]
analysis_dep = declare_dependency(
  link_with: static_library(
    'analysis',
    files(
      'checked_device.cpp',
      'explain_fault.cpp',
      'explain_race.cpp',
      'fault_texts.cpp',
      'finding_log.cpp',
      'happens_before.cpp',
      'narrator.cpp',
      'order_tracker.cpp',
      'race_detector.cpp',
      'recorder.cpp',
      'shadow.cpp',
      'simulate.cpp',
    ),
    dependencies: analysis_needs,
    override_options: ['optimization=2'],
  ),
  dependencies: analysis_needs,
)
