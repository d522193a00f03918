test_args = ['-DCDPLAB_SOURCE_DIR="@0@"'.format(meson.project_source_root())]

# Meson would have glibc fill every block, which touches gigabytes that programs leave alone.
add_test_setup('plain', env: {'MALLOC_PERTURB_': '0'}, is_default: true)

# Each folder adds `suite name: sources`.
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
slow_repeats = ['OurLabs.*', 'OurHandout.*', 'UsualLab.*', 'EditorSettings.*', '*textbook_thrust*']

test_sources = []
foreach name, sources : suites
  test_sources += sources
endforeach

# One program in a few large units: most of the time to compile a suite goes to templates that
# the others need as well.
suites_program = executable(
  'suites',
  test_sources,
  'main.cpp',
  cpp_args: test_args + cuda_args,
  dependencies: [
    dependency('gtest', include_type: 'system'),
    dependency('gmock', include_type: 'system'),
    dependency('libseccomp', include_type: 'system'),
    cli_dep,
    alu_cases_dep,
  ],
  override_options: ['optimization=0', 'unity_size=@0@'.format(test_sources.length() / 2 + 1)],
)

foreach name, sources : suites
  test(
    name,
    suites_program,
    args: sources,
    protocol: 'gtest',
    depends: [cdplab_exe, cudart_library, installed_texts, planted],
    env: get_option('b_sanitize') == 'none' ? {} : {'GTEST_FILTER': '-' + ':'.join(slow_repeats)},
    priority: name in ['cudart', 'cli'] ? 1 : 0,  # The longest start first.
    timeout: 1800,
  )
endforeach
