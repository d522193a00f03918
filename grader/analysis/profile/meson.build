profile_needs = [analysis_dep, json_dep]
analysis_dep = declare_dependency(
  link_with: static_library(
    'profile',
    files(
      'basic_blocks.cpp',
      'caches.cpp',
      'card.cpp',
      'grid_tally.cpp',
      'instruction_cost.cpp',
      'probed_program.cpp',
      'profiler.cpp',
      'lane_pattern.cpp',
      'request_cost.cpp',
      'savings.cpp',
      'task_log.cpp',
      'timeline.cpp',
    ),
    configure_file(
      input: 'h100.cpp.in',
      output: 'h100.cpp',
      configuration: {'CARD': fs.read('cards/h100.json')},
    ),
    dependencies: profile_needs,
    override_options: ['optimization=2'],
  ),
  dependencies: analysis_dep,
)
