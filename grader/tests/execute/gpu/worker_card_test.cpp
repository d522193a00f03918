#include "execute/gpu/worker_card.hpp"

#include <gtest/gtest.h>

#include <csignal>
#include <cstdio>

#include "base/errors.hpp"

namespace cdplab::gpu {
namespace {

/// Does what its "PTX" says, and prints how many jobs it has had.
class ObedientSession : public CardSession {
 public:
  [[nodiscard]] std::string card_name() const override { return "Fake 1"; }

  [[nodiscard]] Outcome run(const std::string& ptx, const Job& job) override {
    std::printf("job %d\n", ++jobs_);
    if (ptx == "fault") return {.error = 700, .error_text = "illegal address"};
    if (ptx == "leak") return {.leaked = true};
    if (ptx == "driver error") throw CannotJudge("out of memory");
    if (ptx == "crash") std::raise(SIGTERM);
    if (ptx == "hang") pause();
    if (ptx != "copy") return {};
    std::printf("%s<<<%u, %u, %u>>> graph=%d heap=%zu", job.kernel.c_str(), job.grid.y, job.block.z,
                job.shared_bytes, int(job.as_device_graph), job.limits.heap_bytes);
    const std::size_t array = std::get<ArrayArgument>(job.arguments.at(1)).array;
    return {.arrays = {std::get<Bytes>(job.arguments.at(0)), job.arrays.at(array).bytes}};
  }

 private:
  int jobs_ = 0;
};

std::unique_ptr<Card> fake_card(Timeout timeout = {}) {
  return open_worker_card([] { return std::make_unique<ObedientSession>(); }, timeout).card;
}

std::string first_line(Card& card, const Job& job = {}) {
  return card.run("", {&job, 1}).at(0).output.at(0).text;
}

const std::vector<Job> kOneJob(1);

TEST(WorkerCard, CarriesAJobThereAndItsResultsBack) {
  const Job job{.kernel = "k",
                .grid = {1, 2, 1},
                .block = {1, 1, 3},
                .shared_bytes = 4,
                .arguments = {Bytes{0, 255}, ArrayArgument{1}},
                .arrays = {{}, {.bytes = {7, 0, 9}}},
                .as_device_graph = true,
                .limits = {.heap_bytes = 5}};
  const auto card = fake_card();
  const auto run = card->run("copy", {&job, 1}).at(0);
  EXPECT_EQ(card->name(), "Fake 1");
  EXPECT_EQ(run.ending, Ending::kFinished);
  EXPECT_EQ(run.arrays.at(0).bytes, (Bytes{0, 255}));
  EXPECT_EQ(run.arrays.at(1).bytes, (Bytes{7, 0, 9}));
  ASSERT_EQ(run.output.size(), 2);
  EXPECT_EQ(run.output[1].text, "k<<<2, 3, 4>>> graph=1 heap=5");
}

TEST(WorkerCard, KeepsItsWorkerUntilTheLimitsChange) {
  const auto card = fake_card();
  EXPECT_EQ(first_line(*card), "job 1\n");
  EXPECT_EQ(first_line(*card), "job 2\n");
  EXPECT_EQ(first_line(*card, {.limits = {.pending_launches = 9}}), "job 1\n");
  EXPECT_EQ(first_line(*card, {.limits = {.pending_launches = 9}}), "job 2\n");
}

TEST(WorkerCard, StartsAfreshAfterAFaultOrALeak) {
  const auto card = fake_card();
  const auto fault = card->run("fault", kOneJob).at(0);
  EXPECT_EQ(fault.ending, Ending::kStopped);
  EXPECT_EQ(fault.findings.at(0).kind, Kind::kOutOfBounds);
  EXPECT_EQ(first_line(*card), "job 1\n");
  EXPECT_EQ(card->run("leak", kOneJob).at(0).ending, Ending::kFinished);
  EXPECT_EQ(first_line(*card), "job 1\n");
}

TEST(WorkerCard, DoesNotBlameTheProgramForTheDriver) {
  const auto card = fake_card();
  for (const char* trouble : {"driver error", "crash"}) {
    EXPECT_THROW((void)card->run(trouble, kOneJob), CannotJudge);
    EXPECT_EQ(first_line(*card), "job 1\n");
  }
}

TEST(WorkerCard, StopsAJobThatHangs) {
  EXPECT_EQ(fake_card(Timeout(50))->run("hang", kOneJob).at(0).findings.at(0).kind,
            Kind::kWorkLimit);
}

TEST(WorkerCard, SaysWhyThereIsNone) {
  const Opened opened =
      open_worker_card([]() -> std::unique_ptr<CardSession> { throw CannotJudge("too old"); }, {});
  EXPECT_EQ(opened.card, nullptr);
  EXPECT_EQ(opened.problem, "too old");
}

}  // namespace
}  // namespace cdplab::gpu
