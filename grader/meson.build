grader_root = include_directories('.')
fmt_dep = dependency('fmt', include_type: 'system')
json_dep = dependency('nlohmann_json', include_type: 'system')
threads_dep = dependency('threads')

if get_option('b_sanitize') != 'none'
  add_project_arguments('-g1', '-fno-sanitize-recover=all', '-D_GLIBCXX_ASSERTIONS', language: 'cpp')
endif
if get_option('fuzz')
  add_project_arguments('-O1', '-fsanitize=fuzzer-no-link', language: 'cpp')
endif

# Where things are installed, within the prefix.
program_folder = get_option('bindir')
data_folder = get_option('datadir') / 'cdplab'
library_folder = get_option('libdir') / 'cdplab'
if get_option('wheel')
  python_package = import('python').find_installation(pure: false).get_install_dir() / 'cdplab'
  program_folder = python_package / 'prefix/bin'
  data_folder = python_package / 'prefix/share/cdplab'
  library_folder = python_package / 'prefix/lib/cdplab'
endif

# For folders that the tests spend next to no time in. `./cdplab test` asks for -O1.
seldom_run = get_option('optimization') == '1' ? ['optimization=0'] : []

# A folder may use only those above it.
subdir('base')
has_sanitizer_hooks = get_option('tests') and get_option('b_sanitize') != 'none' and not get_option('fuzz')
if has_sanitizer_hooks
  subdir('tests/sanitize/hooks')
endif
subdir('model')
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
subdir('report/html')
subdir('report/profile')
subdir('authoring')
subdir('cudart')
subdir('debug')
subdir('lms')
subdir('cohort')
subdir('cli')
subdir('packaging')

if get_option('tests')
  subdir('tests')
endif
