// The delete-a-group jackknife, which estimates the sampling error of any metric on a test set.

#ifndef GNN_DATA_JACKKNIFE_H_
#define GNN_DATA_JACKKNIFE_H_

#include <cstdint>
#include <span>
#include <vector>

#include "gnn/data/dataset.h"
#include "gnn/data/metric.h"

namespace augbench {

inline constexpr int kJackknifeBlockCount = 20;

// The key in TrainResult::curves of the test set's jackknife scores.
inline constexpr char kTestJackknife[] = "test_jackknife";

// Returns the label of each of `examples`; nothing for multi-label data.
std::vector<int32_t> GatherLabels(const Dataset& data, std::span<const int32_t> examples);

// Returns the score in percent of `logits`, which have a row for each of `examples`.
double ScoreLogits(Metric metric, std::span<const float> logits, const Dataset& data,
                   std::span<const int32_t> examples, int32_t positive_class);

// Returns that score without each block of examples in turn, or nothing if one is undefined. An
// example's block depends only on its index, so the scores of different runs and splits pair up.
std::vector<float> ComputeJackknifeScores(Metric metric, std::span<const float> logits,
                                          const Dataset& data, std::span<const int32_t> examples,
                                          int32_t positive_class);

// Returns the sampling variance of a statistic, given its value without each block.
double ComputeJackknifeVariance(std::span<const float> scores);

}  // namespace augbench

#endif  // GNN_DATA_JACKKNIFE_H_
