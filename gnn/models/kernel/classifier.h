#ifndef GNN_MODELS_KERNEL_CLASSIFIER_H_
#define GNN_MODELS_KERNEL_CLASSIFIER_H_

#include <cstdint>
#include <span>
#include <vector>

#include "gnn/models/kernel/gram.h"

namespace augbench {

struct SvmProblem {
  std::span<const int32_t> training;  // graphs
  std::span<const int32_t> labels;    // per training graph
  // Per class, the factor on C of its graphs.
  std::vector<double> class_weights;
  std::span<const int32_t> scored;  // the graphs to classify
};

struct SvmFit {
  double c;
  // A row of class scores per scored graph: the class's one-vs-one votes, plus a tie-breaking term
  // below 0.5 that increases with its margins.
  std::vector<float> scores;
};

struct SvmPath {
  std::vector<SvmFit> fits;
  bool hit_step_limit = false;  // stopped by `max_steps`
};

// Fits a C-SVM with libsvm for C = 0.001, 0.01 and so on up to `largest_c`. It stops early once no
// coefficient is at its bound, as a larger C then changes nothing. It also stops after a fit with
// over `max_steps` solver steps for some pair of classes, as the next would take about ten times
// as many. Silent, thread-safe and deterministic.
SvmPath FitSvms(const Gram& gram, const SvmProblem& problem, double largest_c, int64_t max_steps);

}  // namespace augbench

#endif  // GNN_MODELS_KERNEL_CLASSIFIER_H_
