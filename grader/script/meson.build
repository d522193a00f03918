# Debian calls it lua5.4, and conda-forge lua.
lua_dep = dependency('lua5.4', 'lua', version: ['>= 5.4', '< 5.5'], include_type: 'system')
script_needs = [base_dep, lua_dep]
script_dep = declare_dependency(
  link_with: static_library(
    'script',
    files('interpreter.cpp', 'library.cpp', 'lua_state.cpp', 'stack.cpp', 'value.cpp'),
    dependencies: script_needs,
  ),
  dependencies: script_needs,
)
