# The simulator spends its time here, so this is optimised even in a development build.
alu_dep = declare_dependency(
  link_with: static_library(
    'alu',
    files(
      'approximate.cpp',
      'atomic.cpp',
      'bit_field.cpp',
      'carry.cpp',
      'compare.cpp',
      'convert.cpp',
      'floating.cpp',
      'integer.cpp',
      'logic.cpp',
      'operation.cpp',
      'parabolas.cpp',
      'soft_float.cpp',
      'special_function.cpp',
      'suffixes.cpp',
      'video.cpp',
      'warp_loops.cpp',
    ),
    # Contraction would change results; the others turn the lane loops into runs of vector code.
    cpp_args: ['-ffp-contract=off', '-fno-math-errno', '-fno-trapping-math', '-fopenmp-simd', '-fpeel-loops'],
    include_directories: grader_root,
    override_options: ['optimization=2'],
  ),
  include_directories: grader_root,
)
