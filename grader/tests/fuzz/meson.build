# The target NAME is NAME.cpp, its inputs in inputs/NAME/ and, if it has one, NAME.dict.
fuzz_targets = {
  'csv': lms_dep,
  'instructions': analysis_dep,
  'printf': sim_dep,
  'ptx': analysis_dep,
}

if get_option('fuzz')
  fuzz_driver = declare_dependency(link_args: '-fsanitize=fuzzer')
else
  fuzz_driver = declare_dependency(
    link_whole: static_library(
      'replay',
      'replay.cpp',
      cpp_args: test_args,
      dependencies: [gtest_dep, base_dep],
      override_options: ['optimization=0'],
    ),
    dependencies: [gtest_dep, base_dep],
  )
endif

foreach name, needs : fuzz_targets
  program = executable(
    name,
    name + '.cpp',
    cpp_args: test_args,
    dependencies: [fuzz_driver, needs],
    override_options: ['optimization=0'],
  )
  if not get_option('fuzz')
    test('fuzz_' + name, program, protocol: 'gtest', timeout: 600)
  endif
endforeach
