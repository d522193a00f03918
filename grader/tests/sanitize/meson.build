# Built always, so that the linters see it, and run only where there is something to prove.
planted = executable('planted', 'planted.cpp', dependencies: compile_dep)
if has_sanitizer_hooks
  suites += {'sanitize': files('planted_test.cpp')}
endif
