debug_needs = [report_dep, threads_dep]
debug_dep = declare_dependency(
  link_with: [
    static_library(
      'debug',
      files(
        'breakpoints.cpp',
        'evaluator.cpp',
        'expression_parser.cpp',
        'finding_search.cpp',
        'grids.cpp',
        'lab_target.cpp',
        'memory_view.cpp',
        'names.cpp',
        'output_tap.cpp',
        'program_target.cpp',
        'replay.cpp',
        'debugger.cpp',
        'source_map.cpp',
        'stack.cpp',
        'statics.cpp',
        'steps.cpp',
        'threads.cpp',
        'value.cpp',
      ),
      dependencies: debug_needs,
      override_options: ['optimization=2'],
    ),
    # Apart and unoptimised, since they only wait for a person.
    static_library(
      'debug_fronts',
      files(
        'dap/adapter.cpp',
        'dap/editor_breakpoints.cpp',
        'dap/framing.cpp',
        'dap/inspector.cpp',
        'narration.cpp',
        'prompt.cpp',
        'prompt_queries.cpp',
      ),
      dependencies: debug_needs,
      override_options: ['optimization=0'],
    ),
  ],
  dependencies: debug_needs,
)
