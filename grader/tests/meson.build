gtest_dep = [
  dependency('gtest_main', include_type: 'system'),
  dependency('gmock', include_type: 'system'),
]
test_args = ['-DCDPLAB_SOURCE_DIR="@0@"'.format(meson.project_source_root())]

# Each folder adds `suite name: {'sources': ..., 'dependencies': ...}`, and may add 'depends'.
suites = {}
subdir('layers')
subdir('base')
subdir('ptx')
subdir('compile')
subdir('sim')
subdir('analysis')
subdir('explain')
subdir('execute')
subdir('script')
subdir('course')
subdir('grade')
subdir('report')
subdir('authoring')
subdir('cudart')
subdir('debug')
subdir('lms')
subdir('cohort')
subdir('cli')
subdir('profile')
subdir('python')
subdir('fuzz')
subdir('sanitize')

foreach name, suite : suites
  program = executable(
    name + '_test',
    suite['sources'],
    cpp_args: test_args,
    dependencies: [gtest_dep, suite['dependencies']],
    override_options: ['optimization=0'],
  )
  # Any suite may meet a lab with host code.
  test(name, program, protocol: 'gtest', depends: [suite.get('depends', []), cudart_library], timeout: 1800)
endforeach
