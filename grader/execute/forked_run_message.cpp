#include "execute/forked_run_message.hpp"

#include <nlohmann/json.hpp>
#include <optional>

namespace cdplab::execute {
namespace {

using Tree = nlohmann::json;

Tree tree_of(const Label& label) {
  return Tree::array({label.where.file, label.where.line, label.where.column, label.text});
}

Label label_of(const Tree& tree) { return {{tree.at(0), tree.at(1), tree.at(2)}, tree.at(3)}; }

Tree tree_of(const Finding& finding) {
  Tree tree = {{"kind", finding.kind},
               {"severity", finding.severity},
               {"message", finding.message},
               {"labels", Tree::array()},
               {"why", finding.why},
               {"fix", finding.fix},
               {"notes", finding.notes},
               {"repeats", finding.repeats},
               {"shared", finding.clues.shared},
               {"upsets", finding.clues.upsets},
               {"follows", finding.clues.follows},
               {"is_exhaustion", finding.clues.is_exhaustion}};
  for (const Label& label : finding.labels) tree["labels"].push_back(tree_of(label));
  if (finding.cause) tree["cause"] = tree_of(*finding.cause);
  if (const std::optional<Element>& element = finding.element)
    tree["element"] = Tree::array({element->array, element->index, element->member});
  return tree;
}

Finding finding_of(const Tree& tree) {
  Finding finding{.kind = tree.at("kind"),
                  .severity = tree.at("severity"),
                  .message = tree.at("message"),
                  .why = tree.at("why"),
                  .fix = tree.at("fix"),
                  .notes = tree.at("notes"),
                  .repeats = tree.at("repeats"),
                  .clues = {tree.at("shared"), tree.at("upsets"), tree.at("follows")}};
  finding.clues.is_exhaustion = tree.at("is_exhaustion");
  for (const Tree& label : tree.at("labels")) finding.labels.push_back(label_of(label));
  if (tree.contains("cause")) finding.cause = label_of(tree.at("cause"));
  if (const auto element = tree.find("element"); element != tree.end())
    finding.element = Element{element->at(0), element->at(1), element->at(2)};
  return finding;
}

}  // namespace

/// CBOR, since names and printed text need not be UTF-8.
std::string encode(const ForkedRun& run) {
  Tree findings = Tree::array();
  for (const Finding& finding : run.findings) findings.push_back(tree_of(finding));
  Tree hazards = Tree::array();
  for (const auto& [site, finding] : run.hazards)
    hazards.push_back(Tree::array({site, tree_of(finding)}));
  std::string bytes;
  Tree::to_cbor(
      Tree::array({run.steps, run.is_complete, run.results, run.values_read, findings, hazards}),
      bytes);
  return bytes;
}

ForkedRun decode_forked_run(std::string_view bytes) {
  const Tree tree = Tree::from_cbor(bytes);
  ForkedRun run{.steps = tree.at(0), .is_complete = tree.at(1), .results = tree.at(2)};
  tree.at(3).get_to(run.values_read);
  for (const Tree& finding : tree.at(4)) run.findings.push_back(finding_of(finding));
  for (const Tree& hazard : tree.at(5))
    run.hazards[hazard.at(0).get<Site>()] = finding_of(hazard.at(1));
  return run;
}

}  // namespace cdplab::execute
