compile_needs = [model_dep, ptx_dep, dependency('dl')]
compile_dep = declare_dependency(
  link_with: static_library(
    'compile',
    files(
      'builder.cpp',
      'cache.cpp',
      'compiler.cpp',
      'contract.cpp',
      'diagnostics.cpp',
      'fingerprint.cpp',
      'landlock.cpp',
      'lessons.cpp',
      'nvcc.cpp',
      'nvcc_fallback.cpp',
      'nvrtc.cpp',
      'prelude.cpp',
      'sandbox.cpp',
      'source.cpp',
      'text.cpp',
      'tool_exit.cpp',
      'toolkit.cpp',
    ),
    dependencies: [compile_needs, dependency('icu-uc', include_type: 'system')],
  ),
  dependencies: compile_needs,
)
