suites += {
  'cli': {
    'sources': files(
      'doctor_test.cpp',
      'editor_test.cpp',
      'example_course_test.cpp',
      'format1_test.cpp',
      'help_test.cpp',
      'installed_test.cpp',
      'instructor_test.cpp',
      'student_test.cpp',
    ),
    'dependencies': cli_dep,
    'depends': [cdplab_exe, cudart_library, installed_texts],
  },
}

# Every solution, skeleton and stored answer, end to end.
test(
  'verify',
  cdplab_exe,
  args: ['verify', '--no-cache'],
  env: {'CDPLAB_ROOT': meson.project_source_root(), 'CDPLAB_COURSE': ''},
  timeout: 1800,
)

test(
  'example-course',
  cdplab_exe,
  args: ['verify', '--no-cache', '--course', meson.project_source_root() / 'example-course'],
  env: {'CDPLAB_ROOT': meson.project_source_root()},
  timeout: 1800,
)

# All the mutants take minutes, so this is a fixed sample. Stale names are found among them all.
test(
  'mutate',
  cdplab_exe,
  args: ['mutate', '--sample', '20', '--no-cache'],
  env: {'CDPLAB_ROOT': meson.project_source_root(), 'CDPLAB_COURSE': ''},
  timeout: 1800,
)
