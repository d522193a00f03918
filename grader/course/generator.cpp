#include "course/generator.hpp"

#include <fmt/core.h>

#include <cmath>

namespace cdplab::course {

Generated generate_file(const Settings& settings, const Supplies& supplies);
Generated generate_fill(const Settings& settings, const Supplies& supplies);
Generated generate_graph(const Settings& settings, const Supplies& supplies);
Generated generate_marks(const Settings& settings, const Supplies& supplies);
Generated generate_permutation(const Settings& settings, const Supplies& supplies);
Generated generate_plane(const Settings& settings, const Supplies& supplies);
Generated generate_random(const Settings& settings, const Supplies& supplies);
Generated generate_sparse(const Settings& settings, const Supplies& supplies);
Generated generate_uninitialized(const Settings& settings, const Supplies& supplies);
Generated generate_in_lua(const FoundFile& file, const Settings& settings,
                          const Supplies& supplies);

Generated generate(const Settings& settings, const Supplies& supplies) {
  static const std::map<std::string, Generator> kGenerators = {
      {"fill", generate_fill},     {"graph", generate_graph},
      {"marks", generate_marks},   {"permutation", generate_permutation},
      {"plane", generate_plane},   {"random", generate_random},
      {"sparse", generate_sparse}, {"uninitialized", generate_uninitialized},
      {"file", generate_file},
  };
  const std::string name = settings.text("use");
  if (const std::optional<FoundFile> script = supplies.find_file(name + ".lua")) {
    return generate_in_lua(*script, settings, supplies);
  }
  const auto found = kGenerators.find(name);
  if (found != kGenerators.end()) return found->second(settings.also_allowing({"use"}), supplies);
  std::string known;
  for (const auto& entry : kGenerators) known += (known.empty() ? "" : ", ") + entry.first;
  settings.fail(
      "use", fmt::format(
                 "there is no generator \"{0}\", nor a file {0}.lua beside lab.toml; there are {1}",
                 name, known));
}

std::size_t Supplies::count(const Settings& settings) const {
  if (elements && !settings.has("count")) return *elements * fields;
  return std::size_t(settings.integer_in("count", 0, kMaxElements / std::int64_t(fields))) * fields;
}

namespace {

std::mt19937_64 engine_for(std::string_view seed) {
  // As unsigned, since `char` is signed on some machines only.
  const std::vector<std::uint8_t> bytes(seed.begin(), seed.end());
  std::seed_seq sequence(bytes.begin(), bytes.end());
  return std::mt19937_64(sequence);
}

}  // namespace

Random::Random(std::string_view seed) : engine_(engine_for(seed)) {}

std::int64_t Random::integer(std::int64_t least, std::int64_t most) {
  const std::uint64_t choices = std::uint64_t(most) - std::uint64_t(least) + 1;
  return std::int64_t(std::uint64_t(least) + (choices == 0 ? engine_() : engine_() % choices));
}

double Random::real(double least, double most) {
  // Fused outright, since only some compilers would fuse it.
  return std::fma(std::ldexp(double(engine_() >> 11), -53), most - least, least);
}

}  // namespace cdplab::course
