# What is installed besides the program and its runtime library. A handout lacks some of it.
top = meson.project_source_root()

foreach folder : ['labs', 'solutions', 'docs', '.devcontainer', '.vscode']
  if fs.is_dir(top / folder)
    install_subdir(top / folder, install_dir: data_folder)
  endif
endforeach

# The sources too, since handouts and autograders carry them.
install_subdir(top / 'grader', install_dir: data_folder, exclude_directories: ['bench', 'tests'])
foreach file : ['.clangd', '.dockerignore', 'README.md', 'environment.yml', 'meson.build', 'meson_options.txt']
  if fs.is_file(top / file)
    install_data(top / file, install_dir: data_folder)
  endif
endforeach
launcher = fs.is_file(top / '.build-and-run') ? '.build-and-run' : 'cdplab'
install_data(top / launcher, install_dir: data_folder, rename: 'cdplab')

# The program writes these itself, from its table of commands.
installed_texts = []
if get_option('wheel')
  install_subdir('python/cdplab', install_dir: python_package, strip_directory: true)
elif meson.can_run_host_binaries()
  share = get_option('datadir')
  foreach file, made : {
    'cdplab.1': [['man-page'], get_option('mandir') / 'man1'],
    'cdplab': [['completion', 'bash'], share / 'bash-completion/completions'],
    '_cdplab': [['completion', 'zsh'], share / 'zsh/site-functions'],
    'cdplab.fish': [['completion', 'fish'], share / 'fish/vendor_completions.d'],
  }
    installed_texts += custom_target(
      output: file,
      command: [cdplab_exe, made[0]],
      capture: true,
      install: true,
      install_dir: made[1],
    )
  endforeach
endif
