/// @file
/// `graph`: a directed graph in CSR form, with the arrays that a search of it fills in.

#include <fmt/core.h>

#include <cmath>
#include <numeric>

#include "course/generator.hpp"

namespace cdplab::course {
namespace {

/// For each node, where its edges lead.
using Neighbours = std::vector<std::vector<double>>;

constexpr std::int64_t kMaxGraphNodes = 100'000;

Neighbours listed_graph(const Settings& settings) {
  settings.allow_only({"neighbours", "root", "shuffle"});
  Neighbours graph = settings.rows("neighbours");
  if (graph.empty()) settings.fail("neighbours", "a graph needs at least one node: [[]]");
  for (const std::vector<double>& row : graph) {
    for (const double node : row) {
      if (node >= 0 && node < double(graph.size()) && node == std::trunc(node)) continue;
      settings.fail("neighbours", fmt::format("an edge leads to {}, but the nodes are 0 to {}",
                                              node, graph.size() - 1));
    }
  }
  return graph;
}

Neighbours shaped_graph(const Settings& settings, Random& random) {
  settings.allow_only({"shape", "nodes", "edges", "root", "shuffle", "neighbours"});
  const std::string shape = settings.choice("shape", {"path", "cycle", "star", "tree", "random"});
  const std::int64_t nodes = settings.integer_in("nodes", 1, kMaxGraphNodes);
  Neighbours graph(nodes);
  std::int64_t edges = 0;
  const auto link = [&](std::int64_t from, std::int64_t to) {
    graph[std::size_t(from)].push_back(double(to));
    ++edges;
  };
  for (std::int64_t node = 1; node < nodes; ++node) {
    if (shape == "path" || shape == "cycle") link(node - 1, node);
    if (shape == "star") link(0, node);
    if (shape == "tree") link(random.integer(0, node - 1), node);
  }
  if (shape == "cycle") link(nodes - 1, 0);

  if (settings.has("edges") || shape == "random") {
    for (const std::int64_t all = settings.integer_in("edges", edges, kMaxElements); edges < all;) {
      const std::int64_t from = random.integer(0, nodes - 1);
      link(from, random.integer(0, nodes - 1));
    }
  }
  return graph;
}

/// Renumbers the nodes at random. @return The new number of @p root.
std::size_t shuffle_nodes(Neighbours& graph, std::size_t root, Random& random) {
  std::vector<std::size_t> renamed(graph.size());
  std::iota(renamed.begin(), renamed.end(), 0);
  random.shuffle(renamed);
  Neighbours shuffled(graph.size());
  for (std::size_t node = 0; node < graph.size(); ++node) {
    for (const double to : graph[node]) {
      shuffled[renamed[node]].push_back(double(renamed[std::size_t(to)]));
    }
  }
  graph = std::move(shuffled);
  return renamed[root];
}

}  // namespace

Generated generate_graph(const Settings& settings, const Supplies& supplies) {
  Random& random = supplies.random;
  Neighbours graph =
      settings.has("neighbours") ? listed_graph(settings) : shaped_graph(settings, random);
  std::size_t root = 0;
  if (settings.has("root")) root = settings.integer_in("root", 0, std::ssize(graph) - 1);
  if (settings.flag("shuffle")) root = shuffle_nodes(graph, root, random);

  std::vector<double> offsets = {0};
  std::vector<double> edges;
  for (const std::vector<double>& row : graph) {
    edges.insert(edges.end(), row.begin(), row.end());
    offsets.push_back(double(edges.size()));
  }
  const auto one = [](double value) { return Values{std::vector<double>{value}}; };
  const Values unvisited{std::vector<double>(graph.size(), -1)};
  return {
      {"offsets", {offsets}},      {"edges", {edges}},      {"nodes", one(double(graph.size()))},
      {"node", one(double(root))}, {"from", one(-1)},       {"clock", one(0)},
      {"discovered", unvisited},   {"finished", unvisited}, {"parent", unvisited},
      {"root", one(double(root))},
  };
}

}  // namespace cdplab::course
