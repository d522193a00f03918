# Their libraries would bring the whole simulator along.
one_file = {
  'call_text': declare_dependency(sources: files('../../execute/host/call_text.cpp')),
  'policy': declare_dependency(sources: files('../../cohort/policy.cpp')),
}

# The target NAME is NAME.cpp, its inputs in inputs/NAME/ and, if it has one, NAME.dict.
fuzz_targets = {
  'archive': lms_dep,
  'course': [course_dep, lms_dep, one_file['policy']],
  'csv': lms_dep,
  'dap': debug_dep,
  'data_file': course_dep,
  'diagnostics': [explain_dep, lms_dep],
  'download': lms_dep,
  'entry_name': lms_dep,
  'expression': debug_dep,
  'instructions': execute_dep,
  'notebook': lms_dep,
  'printf': sim_dep,
  'ptx': execute_dep,
  'roster': lms_dep,
  'source': [compile_dep, lms_dep, one_file['call_text']],
}
if cuda_headers != ''
  fuzz_targets += {'host_messages': [execute_dep, declare_dependency(compile_args: cuda_args)]}
endif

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
