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

# Under sanitizers these take minutes, in code that other tests reach too.
slow_repeats = ['OurLabs.*', 'Editor.*', '*textbook_thrust*']

foreach name, suite : suites
  program = executable(
    name + '_test',
    suite['sources'],
    cpp_args: test_args,
    dependencies: [gtest_dep, suite['dependencies']],
    override_options: ['optimization=0'],
  )
  test(
    name,
    program,
    protocol: 'gtest',
    # Any suite may meet a lab with host code.
    depends: [suite.get('depends', []), cudart_library],
    env: get_option('b_sanitize') == 'none' ? {} : {'GTEST_FILTER': '-' + ':'.join(slow_repeats)},
    priority: name in ['cudart', 'cli'] ? 1 : 0,  # The longest start first.
    timeout: 1800,
  )
endforeach
