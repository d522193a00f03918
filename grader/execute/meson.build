subdir('gpu')

execute_needs = [explain_dep, compile_dep, json_dep]
subdir('host')

execute_library = static_library(
  'execute',
  files(
    'checked_device.cpp',
    'host_on_card.cpp',
    'job_arrays.cpp',
    'other_schedules.cpp',
    'forked_run.cpp',
    'forked_run_message.cpp',
    'simulate.cpp',
    'status_line.cpp',
  ),
  dependencies: execute_needs,
)
execute_dep = declare_dependency(
  link_with: [host_library, execute_library],
  dependencies: execute_needs,
)
