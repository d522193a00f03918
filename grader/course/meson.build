course_sources = files(
  'arguments.cpp',
  'cases.cpp',
  'catalog.cpp',
  'course.cpp',
  'element_type.cpp',
  'generator.cpp',
  'generators/file.cpp',
  'generators/fill.cpp',
  'generators/graph.cpp',
  'generators/lua.cpp',
  'generators/marks.cpp',
  'generators/permutation.cpp',
  'generators/plane.cpp',
  'generators/random.cpp',
  'generators/sparse.cpp',
  'lab.cpp',
  'manifest.cpp',
  'profile_settings.cpp',
  'npy_file.cpp',
  'number_text.cpp',
  'number_type.cpp',
  'parameters.cpp',
  'root.cpp',
  'scripts.cpp',
  'settings.cpp',
  'views.cpp',
)
# conda's toml++ has no pkg-config file, and is only headers.
toml_dep = dependency('tomlplusplus', include_type: 'system', required: false)
if not toml_dep.found()
  meson.get_compiler('cpp').has_header('toml++/toml.h', required: true)
endif
course_dep = declare_dependency(
  link_with: static_library(
    'course',
    course_sources,
    dependencies: [compile_dep, script_dep, toml_dep],
  ),
  dependencies: [compile_dep, script_dep],
)
