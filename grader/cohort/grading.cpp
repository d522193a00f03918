#include "cohort/grading.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include "base/child.hpp"
#include "base/errors.hpp"
#include "base/hash.hpp"
#include "base/version.hpp"
#include "cohort/pool.hpp"
#include "grade/grader.hpp"
#include "report/html.hpp"

namespace cdplab::cohort {
namespace {

// Far above what counted work allows: past these, the fault is the grader's.
constexpr ProcessLimits kWorkerLimits{.cpu_seconds = 600, .memory_bytes = std::uint64_t{2} << 30};
// Each has a context on the card. A few keep it busy while the others compile.
constexpr unsigned kMostCardWorkers = 8;

struct Task {
  const course::Lab* lab = nullptr;
  const std::string* source = nullptr;
  std::string key;

  [[nodiscard]] grade::Answer answer() const { return {*source, display_name(*lab)}; }
};

std::vector<Task> tasks_of(const Cohort& cohort) {
  std::vector<Task> tasks;
  std::set<std::string> keys;
  for (const course::Lab& lab : cohort.labs) {
    for (const lms::Student& student : cohort.students) {
      const lms::Answer* answer = cohort.answer_of(student, lab);
      if (answer == nullptr) continue;
      Task task{&lab, &answer->text, result_key(lab, answer->text)};
      if (keys.insert(task.key).second) tasks.push_back(std::move(task));
    }
  }
  return tasks;
}

grade::Result without_verdict(const Task& task, const std::string& cause) {
  grade::Result result = grade::blank_result(*task.lab, grade::Status::kNotGraded);
  result.file = display_name(*task.lab);
  result.findings = {{.kind = Kind::kGraderFault, .message = cause}};
  result.provenance.source_hash = sha256(*task.source);
  return result;
}

// A release may revise the labs that come with it, so a lab's hash alone would ask too much.
bool is_marked_as_wanted(const grade::Result& result, const course::Lab& lab) {
  std::map<std::string, double> shares;
  for (const course::Weight& weight : lab.weights) shares[weight.criterion] = weight.share;
  double total = 0;
  for (const grade::CriterionResult& each : result.criteria) total += shares[each.name];
  return result.lab == lab.name && result.max_score == lab.points &&
         result.provenance.seed_hash == lab.seed_hash &&
         std::ranges::all_of(result.criteria, [&](const grade::CriterionResult& each) {
           return std::abs(each.max_score - lab.points * shares[each.name] / total) < 0.01;
         });
}

class WorkerGrader {
 public:
  WorkerGrader(const Machinery& machinery, Store& store) : machinery_(machinery), store_(store) {}

  // @return The tasks that still lack a verdict.
  std::vector<Task> reuse(const std::vector<Task>& tasks) {
    std::vector<Task> left;
    for (const Task& task : tasks) {
      std::optional<grade::Result> stored = store_.load(task.key);
      if (stored && stored->provenance.source_hash != sha256(*task.source)) stored.reset();
      found_any_ = found_any_ || stored;
      if (stored && stored->has_final_score()) {
        ++graded_.reused;
      } else {
        left.push_back(task);
      }
      graded_.results[task.key] = stored.value_or(without_verdict(
          task, "no shard has graded this answer with this lab, seed and build of cdplab"));
    }
    return left;
  }

  // For shards that ran before an upgrade, or on a machine with a build of its own. Only the latter
  // may fill a gap in this build's results: what an earlier build left would hide a failed shard,
  // and mark one class by two rules.
  void reuse_other_builds(const std::vector<Task>& tasks) {
    if (tasks.empty()) return;
    std::multimap<std::string, const Task*> by_source;
    for (const Task& task : tasks) by_source.emplace(sha256(*task.source), &task);
    std::set<std::string> of_this_very_lab;
    for (const auto& [key, result, is_imported] : store_.of_other_builds()) {
      const bool is_peer = is_imported && result.provenance.tools.at("cdplab") == version();
      if (!result.has_final_score() || (found_any_ && !is_peer)) continue;
      const auto [first, last] = by_source.equal_range(result.provenance.source_hash);
      for (auto match = first; match != last; ++match) {
        const Task& task = *match->second;
        if (result.provenance.lab_hash == task.lab->hash) {
          of_this_very_lab.insert(task.key);
        } else if (is_peer || of_this_very_lab.contains(task.key) ||
                   !is_marked_as_wanted(result, *task.lab)) {
          continue;
        }
        graded_.earlier_keys[task.key] = key;
      }
    }
    for (const auto& [key, earlier_key] : graded_.earlier_keys) {
      graded_.results[key] = store_.load(earlier_key).value();
    }
    graded_.reused += graded_.earlier_keys.size();
  }

  void simulate(const std::vector<Task>& tasks) {
    run_stage(
        "grading", tasks, machinery_.jobs,
        [&](const Task& task) {
          limit_from_now(kWorkerLimits);
          const grade::Result result =
              grader().grade(*task.lab, task.answer(), {.keep_runs = true});
          return encode_result(result) + '\n' +
                 report::results_page({&result, 1}, "", report::PageSize::kSmall);
        },
        [&](const Task& task, const std::string& reply) {
          const std::size_t end = reply.find('\n');
          keep(task, decode_result(reply.substr(0, end)).value(), reply.substr(end + 1));
        },
        [&](const Task& task, const std::string& cause) {
          keep(task, without_verdict(task, "the grader failed: " + cause), "");
        });
  }

  void confirm(std::vector<Task> tasks, unsigned workers) {
    std::erase_if(tasks, [&](const Task& task) {
      const grade::Result& result = graded_.results.at(task.key);
      return result.status != grade::Status::kPassed || lms::holds(result.ran_on, "gpu");
    });
    run_stage(
        "running on the GPU", tasks, workers,
        [&](const Task& task) {
          gpu::Card* card = machinery_.card();
          if (card == nullptr) throw CannotJudge("the GPU could not be opened");
          grade::Result result = graded_.results.at(task.key);
          grader().confirm_on_card(*task.lab, task.answer(), {}, *card, result);
          return encode_result(result);
        },
        [&](const Task& task, const std::string& reply) {
          const grade::Result result = decode_result(reply).value();
          if (lms::holds(result.ran_on, "gpu")) keep(task, result, store_.page(task.key));
          if (workers == 1) graded_.results[task.key] = result;
        },
        [&](const Task& task, const std::string& cause) {
          if (workers > 1) return;
          graded_.results[task.key].findings.push_back(
              {.kind = Kind::kGraderFault,
               .severity = Severity::kWarning,
               .message = "it could not be run on the GPU: " + cause});
        });
  }

  Graded take() { return std::move(graded_); }

 private:
  using Listener = std::function<void(const Task&, const std::string&)>;

  void run_stage(std::string_view stage, const std::vector<Task>& tasks, unsigned workers,
                 const std::function<std::string(const Task&)>& work, const Listener& done,
                 const Listener& failed) const {
    std::size_t finished = 0;
    const auto counting = [&](const Listener& listener) {
      return [&](std::size_t task, const std::string& text) {
        listener(tasks[task], text);
        machinery_.progress(stage, ++finished, tasks.size());
      };
    };
    if (!tasks.empty()) machinery_.progress(stage, 0, tasks.size());
    run_pool({.workers = workers,
              .tasks = tasks.size(),
              .work = [&](std::size_t task) { return work(tasks[task]); },
              .done = counting(done),
              .failed = counting(failed)});
  }

  void keep(const Task& task, const grade::Result& result, const std::string& page) {
    store_.save(task.key, result, page);
    graded_.results[task.key] = result;
  }

  grade::Grader& grader() {
    if (!grader_) grader_.emplace(machinery_.compile);
    return *grader_;
  }

  const Machinery& machinery_;
  Store& store_;
  Graded graded_;
  bool found_any_ = false;
  std::optional<grade::Grader> grader_;  // Only ever set in a worker.
};

}  // namespace

void forget_results(const Cohort& cohort, Store& store) {
  for (const Task& task : tasks_of(cohort)) store.forget(task.key);
}

Graded grade_cohort(const Cohort& cohort, const Machinery& machinery, Store& store) {
  const std::vector<Task> tasks = tasks_of(cohort);
  WorkerGrader grader(machinery, store);
  const std::vector<Task> left = grader.reuse(tasks);
  if (machinery.jobs == 0) {
    grader.reuse_other_builds(left);
    return grader.take();
  }
  grader.simulate(left);
  if (machinery.card) {
    // A card in exclusive mode takes one context only, so what is left gets a turn alone.
    if (machinery.jobs > 1) grader.confirm(tasks, std::min(machinery.jobs, kMostCardWorkers));
    grader.confirm(tasks, 1);
  }
  return grader.take();
}

}  // namespace cdplab::cohort
