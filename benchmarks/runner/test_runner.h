// A fixture that plans and runs cells on generated data with a fake trainer.

#ifndef BENCHMARKS_RUNNER_TEST_RUNNER_H_
#define BENCHMARKS_RUNNER_TEST_RUNNER_H_

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "benchmarks/grid/selection.h"
#include "benchmarks/grid/test_registry.h"
#include "benchmarks/runner/runner.h"
#include "datasets/fingerprint.h"
#include "datasets/synthetic.h"
#include "datasets/synthetic_graphs.h"
#include "gnn/base/status.h"
#include "gtest/gtest.h"

namespace augbench {

using TrainFunction = std::function<absl::StatusOr<TrainResult>(const TrainingRequest&)>;

class FakeTrainer : public Trainer {
 public:
  explicit FakeTrainer(TrainFunction train_function) : train_function_(std::move(train_function)) {}
  std::string hardware() const override { return "abacus"; }
  int GetMaxConcurrentRuns(int cores) const override { return cores; }
  absl::StatusOr<Prediction> Predict(const TrainingRequest& request,
                                     std::span<const int32_t> /*examples*/) override {
    ASSIGN_OR_RETURN(TrainResult outcome, train_function_(request));
    return Prediction{std::move(outcome)};
  }
  absl::StatusOr<Inference> Infer(const InferenceRequest& /*request*/) override {
    return absl::UnimplementedError("FakeTrainer has no weights");
  }

 private:
  TrainFunction train_function_;
};

inline absl::StatusOr<TrainResult> MakeSuccessResult(const TrainingRequest& request) {
  return TrainResult{.test = static_cast<double>(request.seed),
                     .flags = {ComputeFingerprint(request.split)}};
}

class RunnerTest : public testing::Test {
 protected:
  absl::StatusOr<Plan> PlanSelection(const RunSelection& selection) {
    const auto load = [&](const std::string& name) -> absl::StatusOr<Dataset> {
      loaded.push_back(name);
      if (name == "cs") return absl::NotFoundError("not here");
      Dataset data =
          name == kSyntheticGraphsName
              ? GenerateGraphSet(60)
              : GenerateDataset({.nodes = name == "cora" ? 400 : 100, .seed = data_seed});
      alter(data);
      return data;
    };
    return MakePlan(SelectCells(selection, GetTestRegistry()).value(),
                    {.load = load, .store = &store});
  }

  absl::StatusOr<Failures> RunSelectedCells(
      const RunSelection& selection, const TrainFunction& train_function = MakeSuccessResult) {
    plan = PlanSelection(selection).value();
    std::vector<std::unique_ptr<Trainer>> trainers;
    trainers.push_back(std::make_unique<FakeTrainer>(train_function));
    return RunPlan(plan, trainers, store, options);
  }

  std::vector<RunRecord> ReadStoredRuns() const {
    std::vector<RunRecord> runs;
    EXPECT_EQ(store.ForEachRun(Curves::kSkip,
                               [&](const RunRecord& run) {
                                 runs.push_back(run);
                                 return absl::OkStatus();
                               }),
              absl::OkStatus());
    return runs;
  }

  Store store = Store::OpenForWriting(testing::TempDir() + "/" +
                                      testing::UnitTest::GetInstance()->current_test_info()->name())
                    .value();
  Plan plan;
  std::map<Role, RunProgress> progress;  // the latest
  RunnerOptions options = {.build = "test build", .on_progress = [this](const RunProgress& latest) {
                             progress[latest.role] = latest;
                           }};
  std::vector<std::string> loaded;
  uint64_t data_seed = 0;
  std::function<void(Dataset&)> alter = [](Dataset&) {};
  const RunSelection three_runs = {.datasets = {"cora"}};
};

}  // namespace augbench

#endif  // BENCHMARKS_RUNNER_TEST_RUNNER_H_
