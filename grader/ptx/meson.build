ptx_needs = [base_dep]
ptx_dep = declare_dependency(
  link_with: static_library(
    'ptx',
    files('body.cpp', 'declaration.cpp', 'lexer.cpp', 'module.cpp', 'parser.cpp'),
    dependencies: ptx_needs,
    override_options: ['optimization=2'],
  ),
  dependencies: ptx_needs,
)
