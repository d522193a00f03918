#include "debug/statics.hpp"

#include <algorithm>

#include "compile/source.hpp"

namespace cdplab::debug {

std::shared_ptr<const ptx::DebugSource> describe_statics(const ptx::Module& module,
                                                         compile::Request request,
                                                         compile::Compiler& compiler) {
  if (module.source == nullptr) return nullptr;
  const auto lacks_a_type = [&](const std::vector<ptx::Variable>& variables) {
    return std::ranges::any_of(variables, [&](const ptx::Variable& each) {
      return each.name.starts_with("_ZZ") && !module.source->info().type_at(each.name);
    });
  };
  if (!lacks_a_type(module.variables) &&
      std::ranges::none_of(module.functions, lacks_a_type, &ptx::Function::variables)) {
    return nullptr;
  }
  request.source =
      compile::source_text(request.source) + "\n#ifdef __CUDACC_RTC__\n#error for nvcc\n#endif\n";
  return compiler.compile(request).module.source;
}

}  // namespace cdplab::debug
