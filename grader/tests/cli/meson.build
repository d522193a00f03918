suites += {
  'cli': files(
    'doctor_test.cpp',
    'editor_test.cpp',
    'example_course_test.cpp',
    'format1_test.cpp',
    'help_test.cpp',
    'installed_test.cpp',
    'instructor_test.cpp',
    'student_test.cpp',
  ),
}

nested_labs = '1 2 3 4 5 6 7 8 9 10 11 12 13'.split()
host_labs = 'f1 f2 f3 f4 f5 f6'.split()
if get_option('b_sanitize') == 'none'
  whole_course_tests = {
    # Every solution, skeleton and stored answer, end to end.
    'verify': ['verify'],
    'example-course': ['verify', '--course', meson.project_source_root() / 'example-course'],
    # All the mutants take long, so these are fixed samples. Stale names are found among them all.
    'mutate': ['mutate', nested_labs, '--sample', '20'],
    'mutate-foundations': ['mutate', host_labs, '--sample', '4'],
  }
else
  # Most of a host lab's time is nvcc's, which no sanitizer watches.
  whole_course_tests = {
    'verify': ['verify', nested_labs, 'f1'],
    'mutate': ['mutate', nested_labs, '--sample', '2'],
  }
endif

foreach name, words : whole_course_tests
  test(
    name,
    cdplab_exe,
    args: words + '--no-cache',
    env: {'CDPLAB_ROOT': meson.project_source_root(), 'CDPLAB_COURSE': ''},
    depends: cudart_library,
    timeout: 1800,
  )
endforeach
