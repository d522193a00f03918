html_page = fs.read('page.html')
foreach mark, parts : {
  '/* styles */': ['page.css', 'findings.css', 'run.css'],
  '/* scripts */': [
    'dom.js',
    'list.js',
    'source.js',
    'findings.js',
    'run.js',
    'tree.js',
    'timeline.js',
    'output.js',
    'arrays.js',
    'graph.js',
    'image.js',
    'ranges.js',
    'steps.js',
    'cells.js',
    'explorer.js',
    'page.js',
  ],
}
  texts = []
  foreach part : parts
    texts += fs.read(part)
  endforeach
  html_page = html_page.replace(mark, '\n'.join(texts))
endforeach

html_template = configure_file(
  input: 'template.cpp.in',
  output: 'template.cpp',
  configuration: {'NAME': 'page_template', 'PAGE': html_page},
)
report_dep = declare_dependency(
  link_with: static_library(
    'html',
    files(
      '../html.cpp',
      'case_data.cpp',
      'finding_data.cpp',
      'page_data.cpp',
      'picture_data.cpp',
      'run_data.cpp',
    ),
    html_template,
    dependencies: [report_dep, json_dep],
  ),
  dependencies: report_dep,
)
