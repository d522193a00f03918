# The toolkit's headers, looked for as compile/toolkit.cpp does. They are all that is used of it.
cuda_roots = run_command(
  'printenv', 'CDPLAB_CUDA', 'CUDA_HOME', 'CUDA_PATH', check: false,
).stdout().strip().split('\n')
nvcc_on_path = find_program('nvcc', required: false)
if nvcc_on_path.found()
  real_nvcc = run_command('realpath', nvcc_on_path.full_path(), check: true).stdout().strip()
  cuda_roots += fs.parent(fs.parent(real_nvcc))
endif
cuda_headers = ''
foreach root : cuda_roots + '/usr/local/cuda'
  foreach folder : ['targets/x86_64-linux/include', 'targets/sbsa-linux/include', 'include']
    if cuda_headers == '' and root != '' and fs.is_file(root / folder / 'cuda_runtime.h')
      cuda_headers = root / folder
    endif
  endforeach
endforeach

host_sources = files('load.cpp', 'unavailable.cpp')
cuda_args = []
if cuda_headers != ''
  host_sources = files(
    'access_map.cpp',
    'allocations.cpp',
    'api/capture.cpp',
    'api/copies.cpp',
    'api/device.cpp',
    'api/graph_nodes.cpp',
    'api/graphs.cpp',
    'api/launch.cpp',
    'api/memory.cpp',
    'api/properties.cpp',
    'api/registration.cpp',
    'api/streams.cpp',
    'call.cpp',
    'call_text.cpp',
    'child_host.cpp',
    'dispatch.cpp',
    'endings.cpp',
    'graph.cpp',
    'host_buffers.cpp',
    'host_entry.cpp',
    'host_findings.cpp',
    'process_memory.cpp',
    'host_process.cpp',
    'host_races.cpp',
    'kernels.cpp',
    'load.cpp',
    'managed_state.cpp',
    'mapped_memory.cpp',
    'result_tracer.cpp',
    'queue.cpp',
    'running.cpp',
    'session.cpp',
    'shared_memory.cpp',
    'transfers.cpp',
    'whole_program.cpp',
  )
  # Before the system's folders, which may hold another toolkit's, unless it is one of them.
  cuda_args = cuda_headers == '/usr/include' ? [] : ['-isystem', cuda_headers]
endif

host_library = static_library(
  'execute_host',
  host_sources,
  # CUDA's enums are C's, and hold whatever number the host sends.
  cpp_args: cuda_args + ['-fno-strict-enums', '-fno-sanitize=enum'],
  dependencies: execute_needs,
  # Every file parses the toolkit's headers, so one pass is much quicker.
  override_options: ['unity=on', 'unity_size=100'],
)
