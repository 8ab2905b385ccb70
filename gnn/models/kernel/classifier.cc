#include "gnn/models/kernel/classifier.h"

#include <svm.h>

#include <algorithm>
#include <cmath>
#include <memory>
#include <mutex>

#include "absl/strings/numbers.h"
#include "absl/strings/strip.h"

namespace augbench {

namespace {

// libsvm reports its iteration count only in its log.
thread_local int64_t max_solver_steps = 0;

void ParseSolverLog(const char* message) {
  absl::string_view line = message;
  int64_t steps = 0;
  if (absl::ConsumePrefix(&line, "\noptimization finished, #iter = ") &&
      absl::SimpleAtoi(line, &steps))
    max_solver_steps = std::max(max_solver_steps, steps);
}

// libsvm's precomputed kernel format: each row has its 1-based index, its values against the
// training graphs, and a terminator.
class KernelRows {
 public:
  KernelRows(const Gram& gram, std::span<const int32_t> graphs, std::span<const int32_t> training) {
    nodes_.reserve(graphs.size() * (training.size() + 2));
    for (const int32_t graph : graphs) {
      nodes_.push_back({0, static_cast<double>(rows_.size() + 1)});
      rows_.push_back(&nodes_.back());
      const std::span<const float> values = gram.row(graph);
      for (int column = 0; column < std::ssize(training); ++column)
        nodes_.push_back({column + 1, values[training[column]]});
      nodes_.push_back({-1, 0});
    }
  }

  std::span<svm_node*> rows() { return rows_; }

 private:
  std::vector<svm_node> nodes_;
  std::vector<svm_node*> rows_;
};

// A class that the training graphs lack scores below all others.
std::vector<float> ComputeVoteScores(const svm_model& model, std::span<svm_node*> rows,
                                     int64_t classes) {
  const int trained_class_count = model.nr_class;
  std::vector<double> decisions(trained_class_count * (trained_class_count - 1) / 2);
  std::vector<float> scores(rows.size() * classes, -1);
  for (size_t row = 0; row < rows.size(); ++row) {
    svm_predict_values(&model, rows[row], decisions.data());
    std::vector<double> votes(trained_class_count);
    std::vector<double> margins(trained_class_count);
    for (int a = 0, pair = 0; a < trained_class_count; ++a) {
      for (int b = a + 1; b < trained_class_count; ++b, ++pair) {
        ++votes[decisions[pair] > 0 ? a : b];
        margins[a] += decisions[pair];
        margins[b] -= decisions[pair];
      }
      scores[row * classes + model.label[a]] =
          static_cast<float>(votes[a] + margins[a] / (2 * std::abs(margins[a]) + 2));
    }
  }
  return scores;
}

bool ReachesBound(const svm_model& model, const SvmProblem& problem) {
  for (int vector = 0; vector < model.l; ++vector) {
    const double bound =
        model.param.C * problem.class_weights[problem.labels[model.sv_indices[vector] - 1]];
    for (int other = 0; other + 1 < model.nr_class; ++other) {
      if (std::abs(model.sv_coef[other][vector]) >= bound) return true;
    }
  }
  return false;
}

struct ModelDeleter {
  void operator()(svm_model* model) const { svm_free_and_destroy_model(&model); }
};

}  // namespace

SvmPath FitSvms(const Gram& gram, const SvmProblem& problem, double largest_c, int64_t max_steps) {
  static std::once_flag log_callback_flag;
  std::call_once(log_callback_flag, svm_set_print_string_function, ParseSolverLog);

  KernelRows training(gram, problem.training, problem.training);
  KernelRows scored(gram, problem.scored, problem.training);
  std::vector<double> labels(problem.labels.begin(), problem.labels.end());
  const svm_problem examples = {static_cast<int>(labels.size()), labels.data(),
                                training.rows().data()};
  // libsvm prints a warning for the weight of a class that is absent from the training labels.
  std::vector<int> seen;
  std::vector<double> weights;
  for (int label = 0; label < std::ssize(problem.class_weights); ++label) {
    if (std::ranges::count(problem.labels, label) == 0) continue;
    seen.push_back(label);
    weights.push_back(problem.class_weights[label]);
  }
  svm_parameter parameters = {.svm_type = C_SVC,
                              .kernel_type = PRECOMPUTED,
                              .cache_size = 400,  // megabytes at most
                              .eps = 1e-3,
                              .nr_weight = static_cast<int>(seen.size()),
                              .weight_label = seen.data(),
                              .weight = weights.data(),
                              .shrinking = 1};

  SvmPath path;
  for (int power = -3;; ++power) {
    parameters.C = std::min(std::pow(10.0, power), largest_c);
    max_solver_steps = 0;
    const std::unique_ptr<svm_model, ModelDeleter> model(svm_train(&examples, &parameters));
    path.fits.push_back({parameters.C, ComputeVoteScores(*model, scored.rows(),
                                                         std::ssize(problem.class_weights))});
    if (parameters.C == largest_c || !ReachesBound(*model, problem)) return path;
    path.hit_step_limit = max_solver_steps > max_steps;
    if (path.hit_step_limit) return path;
  }
}

}  // namespace augbench
