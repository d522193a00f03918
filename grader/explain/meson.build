explain_needs = [analysis_dep, compile_dep]
explain_dep = declare_dependency(
  link_with: static_library(
    'explain',
    files(
      'causes.cpp',
      'clues.cpp',
      'compiler_advice.cpp',
      'diagnosis.cpp',
      'diagnosis_of_overrun.cpp',
      'elements.cpp',
      'event_history.cpp',
      'explain_fault.cpp',
      'explain_handover.cpp',
      'explain_race.cpp',
  'explain_speed.cpp',
      'explain_launch_order.cpp',
      'fault_texts.cpp',
      'finding_log.cpp',
      'layouts.cpp',
      'narrator.cpp',
    ),
    dependencies: explain_needs,
  ),
  dependencies: explain_needs,
)
