#include "compile/host/register_counts.hpp"

#include <string_view>

#include "base/files.hpp"
#include "base/hash.hpp"
#include "compile/cache.hpp"
#include "compile/text.hpp"
#include "compile/toolkit.hpp"

namespace cdplab::compile {
namespace {

/// What `ptxas` says of each function. Empty if it fails.
std::string resource_report(const std::string& ptx, const std::filesystem::path& cache_root) {
  const Toolkit toolkit = find_toolkit();
  const BuildCache cache(cache_root.empty() ? cache_root : cache_root / kCacheFolder);
  const std::string key =
      sha256_of_parts(std::vector<std::string>{"registers", toolkit.fingerprint(), ptx});
  if (const std::optional<Build> cached = cache.find(key)) return cached->log;
  const TemporaryFolder folder;
  write_file(folder.path() / "kernels.ptx", ptx);
  const Finished nvcc = run_program(toolkit.nvcc_command(
      {"-cubin", "-rdc=true", "-arch=sm_90", "-Xptxas=-v", "kernels.ptx"}, folder.path()));
  if (!nvcc.exit.succeeded()) return {};
  cache.keep(key, {.log = nvcc.err});
  return nvcc.err;
}

}  // namespace

std::optional<int> RegisterCounts::operator()(const std::string& symbol, std::size_t module) {
  if (!ptx_) {
    request_.optimized = true;
    ptx_ = build_program(request_).ptx;
  }
  if (module >= ptx_->size()) return std::nullopt;
  const auto [known, is_new] = reports_.try_emplace(module);
  if (is_new) known->second = resource_report((*ptx_)[module], request_.cache);
  const std::string_view report = known->second;
  const std::size_t entry = report.find("entry function '" + symbol + "'");
  if (entry == std::string_view::npos) return std::nullopt;
  const int count = number_after(report.substr(entry), "Used ");
  return count > 0 ? std::optional(count) : std::nullopt;
}

}  // namespace cdplab::compile
