tests_python = find_program('python3')
has_ipython = run_command(tests_python, '-c', 'import IPython', check: false).returncode() == 0
test(
  'magics',
  tests_python,
  # 77 is how a test tells Meson that it was skipped.
  args: has_ipython ? ['-B', files('test_magics.py'), cdplab_exe] : ['-c', 'raise SystemExit(77)'],
  env: {'CDPLAB_COURSE': '', 'XDG_CACHE_HOME': meson.current_build_dir() / '../run-cache'},
  timeout: 600,
)
