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

fuzz_sources = files('replay_test.cpp')
# A library, so that the linters see it.
libfuzzer_glue = static_library('libfuzzer_glue', 'libfuzzer.cpp', build_by_default: false)
foreach name, needs : fuzz_targets
  fuzz_sources += files(name + '.cpp')
  if get_option('fuzz')
    executable(
      name,
      name + '.cpp',
      cpp_args: test_args,
      dependencies: needs,
      link_whole: libfuzzer_glue,
      link_args: '-fsanitize=fuzzer',
    )
  endif
endforeach
suites += {'fuzz': fuzz_sources}
