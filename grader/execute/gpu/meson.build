gpu_dep = declare_dependency(
  link_with: static_library(
    'gpu',
    files('driver_session.cpp', 'messages.cpp', 'worker_card.cpp'),
    dependencies: compile_dep,
  ),
  dependencies: compile_dep,
)
