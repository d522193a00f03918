ptx_needs = [
  base_dep,
  dependency('libdw', include_type: 'system'),
  dependency('libelf', include_type: 'system'),
]
ptx_dep = declare_dependency(
  link_with: static_library(
    'ptx',
    files(
      'body.cpp',
      'debug_image.cpp',
      'debug_info.cpp',
      'declaration.cpp',
      'dwarf_reader.cpp',
      'lexer.cpp',
      'module.cpp',
      'parser.cpp',
      'polls.cpp',
      'value_flow.cpp',
    ),
    dependencies: ptx_needs,
    override_options: ['optimization=2'],
  ),
  dependencies: ptx_needs,
)
