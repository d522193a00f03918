/// @file
/// A profile for a terminal.

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <functional>
#include <map>
#include <utility>

#include "base/words.hpp"
#include "compile/text.hpp"
#include "explain/explain_speed.hpp"
#include "report/profile/profile_report.hpp"

namespace cdplab::report {
namespace {

constexpr std::size_t kMostHotLines = 8;
constexpr std::size_t kMostKernelColumns = 4;
/// A bound or a line with less of the time than this is left out.
constexpr double kLeastShownShare = 0.02;

std::string section(std::string_view title, const std::string& body, const Style& style) {
  return body.empty() ? "" : "\n" + paint(title, Color::kBold, style) + "\n" + body;
}

std::string bar(double share, std::size_t width, Color color, const Style& style) {
  const auto full =
      std::clamp<std::size_t>(std::size_t(std::lround(share * double(width))), 1, width);
  std::string text;
  for (std::size_t i = 0; i < full; ++i) text += "█";
  return paint(text, color, style) + std::string(width - full, ' ');
}

std::string versions_table(const ProfileReport& report, const Style& style) {
  if (report.versions.size() < 2 && report.measured_on.empty()) return "";
  const double longest = std::ranges::max(report.versions, {}, [](const Version& each) {
                           return each.cost.microseconds;
                         }).cost.microseconds;
  std::string text;
  for (const Version& each : report.versions) {
    text += fmt::format(
        "  {:<11} {} {:>8}  {}", each.name,
        bar(each.cost.microseconds / std::max(longest, 1.0), style.width / 5, Color::kBlue, style),
        describe_time(each.cost.microseconds), bound_name(each.cost.bound));
    if (each.measured) {
      text += fmt::format("{}measured {}", style.is_narrow() ? "\n    " : "; ",
                          describe_time(*each.measured));
    }
    text += "\n";
  }
  if (report.measured_on.empty()) return text;
  return text + wrap("  ", "Measured on the " + printable(report.measured_on) + ".", style.width);
}

std::string quotient(std::uint64_t count, std::uint64_t of) {
  return of == 0 ? "-" : fmt::format("{:.1f}", double(count) / double(of));
}

/// A column for each of the kernels that take longest, and a row for each count that any has.
std::string counters_table(const Profile& profile, const Style& style) {
  constexpr std::size_t kNameWidth = 26;
  constexpr std::size_t kColumnWidth = 16;
  std::vector<KernelProfile> kernels = profile.kernels;
  std::ranges::stable_sort(kernels, std::greater<>(), &KernelProfile::microseconds);
  kernels.resize(std::min(
      {kernels.size(), kMostKernelColumns, (style.width - kNameWidth - 2) / (kColumnWidth + 1)}));
  std::string text;
  const auto row = [&](std::string_view name, const auto& cell) {
    std::string cells;
    bool is_blank = true;
    for (const KernelProfile& kernel : kernels) {
      const std::string value = fmt::format("{}", cell(kernel));
      is_blank = is_blank && (value == "0" || value == "-");
      cells += fmt::format(" {:>{}.{}}", value, kColumnWidth, kColumnWidth);
    }
    if (!is_blank) text += fmt::format("  {:<{}}{}\n", name, kNameWidth, cells);
  };
  using C = Counters;
  const auto count = [&](std::string_view name, std::uint64_t C::*counter) {
    row(name, [&](const KernelProfile& kernel) { return kernel.counters.*counter; });
  };
  const auto mean = [&](std::string_view name, std::uint64_t C::*counter, std::uint64_t C::*of) {
    row(name,
        [&](const auto& each) { return quotient(each.counters.*counter, each.counters.*of); });
  };
  row("", [](const KernelProfile& kernel) { return printable(kernel.name); });
  row("on the critical path",
      [](const auto& kernel) { return describe_time(kernel.microseconds); });
  row("grids", [](const KernelProfile& kernel) { return kernel.grids; });
  count("global load requests", &C::global_load_requests);
  mean("  sectors a request", &C::global_load_sectors, &C::global_load_requests);
  count("global store requests", &C::global_store_requests);
  mean("  sectors a request", &C::global_store_sectors, &C::global_store_requests);
  count("shared wavefronts", &C::shared_wavefronts);
  count("  excess (bank conflicts)", &C::shared_excess_wavefronts);
  count("global atomics", &C::global_atomics);
  count("  most on one address", &C::busiest_address_atomics);
  count("shared atomics", &C::shared_atomics);
  count("flops", &C::flops);
  count("warp instructions", &C::warp_instructions);
  mean("  active lanes", &C::thread_instructions, &C::warp_instructions);
  count("  most in one warp", &C::busiest_warp_instructions);
  if (kernels.size() == profile.kernels.size()) return text;
  return text + fmt::format("  and {}; --report has them all\n",
                            count_of(profile.kernels.size() - kernels.size(), "more kernel"));
}

std::string source_line(const SourceLocation& where, const SourceLookup& sources) {
  const std::string text = sources(where.file).value_or("");
  const auto lines = compile::split_lines(text);
  if (where.line < 1 || std::size_t(where.line) > lines.size()) return "";
  const std::string_view line = lines[std::size_t(where.line) - 1];
  return printable(line.substr(std::min(line.find_first_not_of(" \t"), line.size())));
}

std::string hot_lines(const ProfileReport& report, const SourceLookup& sources,
                      const Style& style) {
  constexpr std::size_t kLead = 23;
  const double total = report.profile.estimate.microseconds;
  std::vector<LineProfile> lines = merged_lines(report.profile);
  std::vector<double> times;
  times.reserve(lines.size());
  for (const LineProfile& line : lines) times.push_back(line.microseconds);
  std::ranges::sort(times, std::greater<>());
  const double least = std::max(kLeastShownShare * total,
                                times.size() > kMostHotLines ? times[kMostHotLines - 1] : 0);
  std::string text;
  std::string file = report.file;
  for (const LineProfile& line : lines) {
    if (line.microseconds < least) continue;
    const bool is_known = line.where.line > 0;
    if (is_known && std::exchange(file, line.where.file) != file) {
      text += fmt::format("  in {}:\n", printable(file));
    }
    const double share = line.microseconds / total;
    text += fmt::format(
        "  {:>3.0f}% {} {} {:.{}}\n", 100 * share,
        bar(share, 8, share >= 0.25 ? Color::kRed : Color::kYellow, style),
        paint(fmt::format("{:>4} |", is_known ? std::to_string(line.where.line) : ""), Color::kBlue,
              style),
        is_known ? source_line(line.where, sources) : "(the host's launch, or a library's code)",
        style.width - kLead);
    if (const std::string remark = explain::remark_on(line.counters); !remark.empty()) {
      text += paint(wrap(std::string(kLead, ' '), remark, style.width), Color::kDim, style);
    }
  }
  return text;
}

std::string tree_facts(const Profile& profile, const Style& style) {
  if (profile.counters.device_launches == 0) return "";
  return wrap("  ",
              fmt::format("Device code launches {}, to depth {}. The longest series has {}, and "
                          "the pool's peak is {}.",
                          count_of(profile.counters.device_launches, "grid"), profile.depth,
                          profile.counters.serial_launches, profile.pool_peak),
              style.width);
}

std::string estimate_lines(const Profile& profile, const Style& style) {
  const Estimate& estimate = profile.estimate;
  std::multimap<double, Bound, std::greater<>> bounds;
  for (std::size_t i = 0; i < kBounds; ++i) bounds.emplace(estimate.by_bound[i], Bound(i));
  std::vector<std::string> parts;
  for (const auto& [time, bound] : bounds) {
    if (time < kLeastShownShare * estimate.microseconds) continue;
    parts.push_back(
        fmt::format("{} {:.0f}%", bound_name(bound), 100 * time / estimate.microseconds));
  }
  return fmt::format("\n{}  about {}, bound by {}\n", paint("ESTIMATE", Color::kGreen, style),
                     paint(describe_time(estimate.microseconds), Color::kBold, style),
                     bound_name(estimate.bound)) +
         wrap("  ",
              fmt::format("From a model of the {}, without the host's time or copies. The "
                          "critical path: {}.",
                          printable(profile.card), fmt::join(parts, ", ")),
              style.width);
}

}  // namespace

std::string format_profile(const ProfileReport& report, const SourceLookup& sources,
                           const Style& style) {
  const Profile& profile = report.profile;
  std::string findings;
  for (std::size_t index = 0; index < profile.findings.size(); ++index) {
    findings += "\n" + format_finding(profile.findings[index], sources, style);
    if (const WarpAccess* access = access_behind(profile, index)) {
      findings += draw_access(*access, style);
    }
  }
  std::string text = paint("Profile of " + printable(report.title), Color::kBold, style) + "\n";
  if (!profile.has_estimate()) {
    return text + findings + "\n" + paint("NO ESTIMATE", Color::kYellow, style) +
           (profile.ending == Ending::kFinished ? "  no kernel ran\n"
                                                : "  the program did not run to its end\n");
  }
  text += section("Counters", counters_table(profile, style), style);
  text += section("Where the time goes", hot_lines(report, sources, style), style);
  if (profile.grids.size() > 1) {
    text += section("Timeline", draw_timeline(profile, style) + tree_facts(profile, style), style);
  }
  text += findings + section("Side by side", versions_table(report, style), style) +
          estimate_lines(profile, style);
  for (const std::string& note : report.notes) text += wrap("  ", printable(note), style.width);
  return text;
}

}  // namespace cdplab::report
