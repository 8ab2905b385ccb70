// A checkpoint file, in the safetensors format. docs/checkpoints.md describes its contents.

#ifndef BENCHMARKS_SEARCH_SAVED_MODEL_H_
#define BENCHMARKS_SEARCH_SAVED_MODEL_H_

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "benchmarks/search/calibration.h"
#include "benchmarks/stats/significance.h"
#include "datasets/read_options.h"
#include "gnn/base/settings.h"
#include "gnn/data/checkpoint.h"
#include "gnn/data/dataset.h"
#include "gnn/data/metric.h"

namespace augbench {

// All that `predict` needs to go from files to labels.
struct SavedModel {
  // The study that it comes from.
  std::string dataset;
  std::string data_hash;
  std::string split_hash;
  std::string created_at;  // RFC 3339, UTC
  std::string build;

  // The input. `read_options.transform` is null if the format fixes the preprocessing.
  ReadOptions read_options;
  TaskKind task = TaskKind::kNodes;
  int32_t feature_count = 0;
  // If not empty, the model applies only to the graph and features with this fingerprint.
  std::string inputs_hash;

  std::string model;
  std::string method;
  Settings settings;
  std::vector<Checkpoint> members;  // of an ensemble that averages logits
  // In place of `members`, if the weights alone do not determine the predictions: a row per
  // example.
  std::vector<float> logits;

  // The output. A label is the class with the largest ratio of probability to threshold.
  std::vector<std::string> class_names;
  Calibrator calibrator;
  std::vector<double> thresholds;
  int32_t positive_class = 1;  // of two classes, the rarer in training

  // In percent.
  Metric metric = Metric::kAccuracy;
  double validation = 0;
  std::vector<double> split_scores;  // of one seed on validation, by split of `holdout`
  ScoreInterval test;
  double label_test_score = 0;  // under GetLabelMetric(metric)
};

// Writes the file atomically.
absl::Status WriteSavedModel(const std::filesystem::path& path, const SavedModel& model);

// Rejects a file that is damaged, inconsistent, from a newer release, or larger than 4 GiB.
absl::StatusOr<SavedModel> ReadSavedModel(const std::filesystem::path& path);

}  // namespace augbench

#endif  // BENCHMARKS_SEARCH_SAVED_MODEL_H_
