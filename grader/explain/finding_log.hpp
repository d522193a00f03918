/// @file
/// Collects a run's findings, each once, and decides which of them are only warnings.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "analysis/race_detector.hpp"
#include "analysis/recorder.hpp"
#include "explain/clues.hpp"
#include "explain/diagnosis.hpp"
#include "explain/layouts.hpp"

namespace cdplab::explain {

class FindingLog : public sim::Observer {
 public:
  FindingLog(const analysis::Recorder& recorder, Standard standard)
      : recorder_(recorder), standard_(standard) {}

  /// Further ones of one sort count as repeats of the last.
  static constexpr std::size_t kMostAlike = 200;

  /// Told of each finding but its repeats, as it happens. The race is null unless it is one.
  std::function<void(const Finding&, const analysis::Race*)> listener;

  Layouts layouts;

  void add(const analysis::Race& race);

  [[nodiscard]] Narrator narrator() const;

  /// Adds what shows only at the end of a run. Errors come first. None is folded yet, since
  /// a lab may allow some kinds and make errors of others.
  [[nodiscard]] std::vector<Finding> finish();

  [[nodiscard]] std::size_t bytes_kept() const override;
  void on_attach(const sim::Machine& machine) override { machine_ = &machine; }
  void on_fault(const sim::Fault& fault) override;
  void on_error_read(sim::ThreadId thread) override;
  void on_transfer(const sim::Transfer& transfer) override;
  void on_event_use(const sim::EventUse& use) override {
    clues_.events.add(use, recorder_.grids().size());
  }

 private:
  /// What happened, and where: the first of the lines, then the other.
  using Key = std::tuple<int, Site, Site>;

  template <class Subject>
  std::size_t count_or_explain(int topic, Site site, Site other, const Subject& subject);
  [[nodiscard]] Site first_site_on_line(Site site);
  void judge_refusals();
  void drop_warnings_beside_errors();
  void add_leaks();
  void add_unflushed_output();

  const analysis::Recorder& recorder_;
  Standard standard_;
  const sim::Machine* machine_ = nullptr;
  std::vector<Finding> findings_;
  ClueFinder clues_;
  Fillings fillings_;
  std::map<Key, std::size_t> known_;
  std::map<int, std::vector<std::size_t>> by_topic_;
  std::set<std::size_t> within_warps_;  ///< Races that have shown only among the lanes of a warp.
  std::vector<Site> first_sites_;
  std::map<std::pair<int, std::string>, Site> first_sites_by_line_;
  /// Findings of refused calls, which are errors only if a thread never asks how its call went.
  std::set<std::size_t> pardonable_;
  std::set<std::pair<sim::ThreadId, std::size_t>> unread_errors_;
};

}  // namespace cdplab::explain
