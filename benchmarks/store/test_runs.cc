#include "benchmarks/store/test_runs.h"

#include <algorithm>
#include <cstdlib>
#include <limits>

#include "absl/log/check.h"
#include "absl/strings/str_cat.h"

namespace augbench {

RunRecord MakeFakeRun(const std::string& method, int64_t seed, double test) {
  RunRecord run{.key = absl::StrCat(method, seed),
                .dataset = "cora",
                .model = "gcn",
                .method = method,
                .model_settings = {{"epochs", 200}, {"lr", 0.01}},
                .split = "standard",
                .seed = seed,
                .data_hash = "data",
                .split_hash = "split",
                .results_version = 1,
                .outcome = {.validation = 80, .test = test, .best_epoch = 40, .epochs = 200},
                .train_seconds = 0.25,
                .build = "test"};
  for (int epoch = 1; epoch <= 200; ++epoch) {
    const auto x = static_cast<float>(epoch);
    run.outcome.curves["epoch"].push_back(x);
    run.outcome.curves["loss"].push_back(2 / x);
    run.outcome.curves["validation"].push_back(std::min(2 * x, 80.0F));
  }
  return run;
}

std::vector<RunRecord> MakeFakeRuns(const std::string& method, const std::vector<double>& tests) {
  std::vector<RunRecord> runs;
  runs.reserve(tests.size());
  for (const double test : tests) runs.push_back(MakeFakeRun(method, std::ssize(runs), test));
  return runs;
}

RunRecord MakeEdgeCaseRun() {
  constexpr float kInfinity = std::numeric_limits<float>::infinity();
  return {.key = "k1",
          .dataset = "=café, \"B\"",
          .model = "gat",
          .method = "mhaug",
          .model_settings = {{"epochs", 7000}, {"lr", 1.0}},
          .method_settings = {{"lambda_per", "pair"}, {"symmetric", true}},
          .split = "cv:10",
          .split_index = 7,
          .seed = (int64_t{1} << 53) + 1,
          .role = Role::kTrial,
          .search = {{{"lambda_per", {"step", "pair"}}, {"lr", {1.0, 0.5}}}, "3 seeds"},
          .metric = "f1_micro",
          .data_hash = "d1",
          .split_hash = "s1",
          .device = "cuda",
          .results_version = 3,
          .outcome = {.validation = 100.0 / 3,
                      .test = 81.5,
                      .best_epoch = 2,
                      .epochs = 9,
                      .curves = {{"empty", {}}, {"loss", {0.1F, 7.038531e-26F, kInfinity}}},
                      .diagnostics = {{"accepted", 3}, {"log_target", -kInfinity}},
                      .flags = {"few updates"}},
          .train_seconds = 0.125,
          .build = "b1",
          .hardware = "a GPU",
          .finished_at = "2026-01-02T03:04:05Z"};
}

DatasetRecord MakeEdgeCaseDataset() {
  return {.hash = "d1",
          .name = MakeEdgeCaseRun().dataset,
          .figures = {{"edge_homophily", 0.25}, {"nodes", 7}},
          .class_sizes = {5, 2},
          .class_names = {"no", "<yes>"},
          .notes = {"Column 'é' is a number."}};
}

std::filesystem::path MakeTempDirectory() {
  static int directories = 0;
  const char* root = std::getenv("TEST_TMPDIR");
  CHECK(root != nullptr) << "run this test through Bazel";
  const std::filesystem::path directory = absl::StrCat(root, "/scratch", directories++);
  std::filesystem::remove_all(directory);
  std::filesystem::create_directories(directory);
  return directory;
}

Store MakeTempStore(const std::vector<std::vector<RunRecord>>& groups) {
  Store store = Store::OpenForWriting(MakeTempDirectory() / "runs.db").value();
  int keys = 0;
  for (const std::vector<RunRecord>& group : groups) {
    for (RunRecord run : group) {
      run.key = absl::StrCat(run.imported() ? kImportedPrefix : "", "k", ++keys);
      CHECK_OK(store.Put(run));
    }
  }
  return store;
}

std::vector<RunRecord> ReadAllRuns(const Store& store) {
  std::vector<RunRecord> runs;
  CHECK_OK(store.ForEachRun(Curves::kRead, [&](const RunRecord& run) {
    runs.push_back(run);
    return absl::OkStatus();
  }));
  return runs;
}

}  // namespace augbench
