subdir('gpu')

execute_needs = [explain_dep, compile_dep, json_dep]
execute_dep = declare_dependency(
  link_with: static_library(
    'execute',
    files(
      'checked_device.cpp',
      'other_schedules.cpp',
      'replay.cpp',
      'replay_message.cpp',
      'simulate.cpp',
    ),
    dependencies: execute_needs,
  ),
  dependencies: execute_needs,
)
