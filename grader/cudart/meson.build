# What `cdplab run` itself needs: program/ builds and starts the user's program.
cudart_needs = [compile_dep, report_dep]
cudart_dep = declare_dependency(
  link_with: static_library(
    'cudart_program',
    files(
      'call_text.cpp',
      'program/build.cpp',
      'program/cache.cpp',
      'program/device_link.cpp',
      'program/io_wrappers.cpp',
      'program/link.cpp',
      'program/units.cpp',
      'program/workshop.cpp',
      'protocol.cpp',
    ),
    dependencies: [cudart_needs, json_dep],
    # It spends its time waiting for compilers.
    override_options: ['optimization=0'],
  ),
  dependencies: cudart_needs,
)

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

# The stand-in for libcudart that the user's program links against.
cudart_library = []
if cuda_headers != ''
  cudart_library = shared_library(
    'cdplab_cudart',
    files(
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
      'runtime/allocations.cpp',
      'runtime/call.cpp',
      'runtime/early_access.cpp',
      'runtime/exits.cpp',
      'runtime/graph.cpp',
      'runtime/host_code.cpp',
      'runtime/host_findings.cpp',
      'runtime/kernels.cpp',
      'runtime/mapped_memory.cpp',
      'runtime/queue.cpp',
      'runtime/session.cpp',
      'runtime/transfers.cpp',
      'runtime/watchdog.cpp',
    ),
    # Before the system's folders, which may hold another toolkit's, unless it is one of them.
    cpp_args: cuda_headers == '/usr/include' ? [] : ['-isystem', cuda_headers],
    link_args: [
      '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
      '-Wl,--wrap=__cxa_atexit,-Bsymbolic',
    ],
    link_depends: 'exports.map',
    dependencies: [execute_dep, cudart_dep],
    # Every file parses the toolkit's headers, so one pass is much quicker.
    override_options: ['unity=on', 'unity_size=100'],
    install: true,
    install_dir: library_folder,
  )
endif
