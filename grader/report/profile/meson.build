# The frame, the styles and the findings are those of the feedback page.
profile_page = fs.read('../html/page.html').replace('cdplab feedback', 'cdplab profile')
foreach mark, parts : {
  '/* styles */': ['../html/page.css', '../html/findings.css', 'profile.css'],
  '/* scripts */': [
    '../html/dom.js',
    '../html/source.js',
    '../html/findings.js',
    'figures.js',
    'access.js',
    'spans.js',
    'profile.js',
  ],
}
  texts = []
  foreach part : parts
    texts += fs.read(part)
  endforeach
  profile_page = profile_page.replace(mark, '\n'.join(texts))
endforeach

report_dep = declare_dependency(
  link_with: static_library(
    'profile_report',
    files('drawings.cpp', 'profile_json.cpp', 'profile_text.cpp'),
    configure_file(
      input: '../html/template.cpp.in',
      output: 'template.cpp',
      configuration: {'NAME': 'profile_template', 'PAGE': profile_page},
    ),
    dependencies: [report_dep, json_dep],
    override_options: seldom_run,
  ),
  dependencies: report_dep,
)
