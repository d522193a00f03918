# With -Dlabs=true each lab is an ordinary nvcc program: `ninja parent_child` builds the student's
# file, and `ninja parent_child_solution` the reference solution, where there is one.
if not get_option('labs')
  subdir_done()
endif
add_languages('cuda', native: false)

lab_programs = {}
# Found, not listed: a handout may hold only some of the labs, and an instructor's own.
found = run_command(
  'find', meson.current_source_dir(), '-mindepth', '2', '-name', 'meson.build', '-printf', '%P\n',
  check: true,
)
foreach file : found.stdout().split()
  subdir(fs.parent(file))
endforeach

# A launch from device code needs relocatable code, at compile time and at link time.
lab_flags = ['-rdc=true', '-arch=sm_75']

foreach name, lab : lab_programs
  foreach target, answers : {
    name: lab['folder'],
    name + '_solution': '../solutions' / lab['folder'],
  }
    if fs.is_file(answers / name + '.cu')
      # Meson would reorder include_directories, and the first of these decides whose answer it is.
      search = []
      foreach folder : [answers, lab['folder'], 'common']
        search += '-I' + (meson.current_source_dir() / folder)
      endforeach
      program = executable(
        target,
        lab['sources'],
        implicit_include_directories: false,
        cuda_args: lab_flags + search + '-std=c++20',
        link_args: lab_flags,
        build_by_default: target == name,
        override_options: ['werror=false', 'warning_level=0', 'unity=off'],
      )
      alias_target(target, program)
      if get_option('tests') and target == 'nested_hello_solution'
        # Only the solution prints this line.
        test(target, find_program('grep'), args: ['--quiet', 'nested execution depth', program])
      endif
    endif
  endforeach
endforeach
