#include "benchmarks/search/recommendation.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <limits>
#include <map>
#include <numeric>

#include "benchmarks/runner/environment.h"
#include "benchmarks/search/calibration.h"
#include "benchmarks/search/predictions.h"
#include "datasets/fingerprint.h"
#include "datasets/preprocessing.h"
#include "datasets/refit_scaling.h"
#include "datasets/split.h"
#include "gnn/base/status.h"
#include "gnn/data/jackknife.h"
#include "gnn/spec/degree_feature.h"

namespace augbench {

namespace {

// Adds half an example to each class, so that no frequency is 0.
std::vector<double> ComputeClassFrequencies(std::span<const int32_t> labels, int32_t class_count) {
  std::vector<double> frequencies(class_count, 0.5);
  for (const int32_t label : labels) ++frequencies[label];
  for (double& frequency : frequencies)
    frequency /= static_cast<double>(labels.size()) + 0.5 * class_count;
  return frequencies;
}

std::vector<float> GatherRows(std::span<const float> logits, std::span<const int32_t> rows,
                              int64_t width) {
  std::vector<float> gathered;
  gathered.reserve(rows.size() * width);
  for (const int32_t row : rows) gathered.append_range(logits.subspan(row * width, width));
  return gathered;
}

// `logits` has a row for every example.
double ScoreExamples(const SavedModel& model, std::span<const float> logits, const Dataset& data,
                     std::span<const int32_t> examples) {
  return ScoreLogits(model.metric, GatherRows(logits, examples, data.classes), data, examples,
                     model.positive_class);
}

absl::Status TrainOneMember(const ExperimentConfig& config,
                            const std::shared_ptr<const Dataset>& data, const Split& split,
                            Trainer& trainer, SavedModel& model) {
  std::vector<int32_t> examples(CanSaveWeights(config) ? 0 : data->examples());
  std::iota(examples.begin(), examples.end(), 0);
  ASSIGN_OR_RETURN(Prediction prediction,
                   trainer.Predict({data, split, config.model, config.method, model.settings,
                                    /*seed=*/0, model.metric},
                                   examples));
  if (CanSaveWeights(config)) model.members.push_back(std::move(prediction.checkpoint));
  model.logits = std::move(prediction.logits);
  return absl::OkStatus();
}

// Drops all members but the first unless the ensemble validates better, and returns the logits.
absl::StatusOr<std::vector<float>> SelectEnsemble(const ModelSpec& spec,
                                                  const std::shared_ptr<const Dataset>& data,
                                                  const Split& split, Trainer& trainer,
                                                  SavedModel& model) {
  std::vector<std::vector<float>> member_logits;
  std::vector<double> scores;
  for (const Checkpoint& member : model.members) {
    ASSIGN_OR_RETURN(Inference inference, trainer.Infer({data, &spec, model.settings, &member}));
    scores.push_back(ScoreExamples(model, inference.logits, *data, split.validation));
    member_logits.push_back(std::move(inference.logits));
  }
  std::vector<float> mean_logits = AverageLogits(member_logits);
  // The first member may have won a search on this validation set, so its own score is inflated.
  if (ScoreExamples(model, mean_logits, *data, split.validation) >
      ComputeSummary(scores).mean + 1e-9)
    return mean_logits;
  model.members.resize(1);
  return std::move(member_logits.front());
}

void FitCalibration(std::span<const float> logits, const Dataset& data, const Split& split,
                    SavedModel& model) {
  const std::vector<double> frequencies =
      ComputeClassFrequencies(GatherLabels(data, split.train), data.classes);
  const std::vector<float> validation_logits = GatherRows(logits, split.validation, data.classes);
  const std::vector<int32_t> labels = GatherLabels(data, split.validation);
  model.calibrator =
      FitCalibrator(validation_logits, labels, frequencies, WeightsClassesEqually(model.metric));
  model.thresholds = SelectThresholds(
      model.metric, model.calibrator.ComputeProbabilities(validation_logits), labels, frequencies);
}

// `test_logits` has a row for each test example.
ScoreInterval ScoreTestSet(const SavedModel& model, std::span<const float> test_logits,
                           const Dataset& data, const Split& split) {
  return ComputeScoreInterval(
      ScoreLogits(model.metric, test_logits, data, split.test, model.positive_class),
      ComputeJackknifeScores(model.metric, test_logits, data, split.test, model.positive_class),
      CountEffectiveExamples(data, split.test, model.metric));
}

std::vector<float> EncodeOneHot(std::span<const int32_t> labels, int64_t class_count) {
  std::vector<float> rows(labels.size() * class_count);
  for (size_t row = 0; row < labels.size(); ++row) rows[row * class_count + labels[row]] = 1;
  return rows;
}

// Has a point for each distinct probability, thinned to steps of half a point of recall.
std::vector<std::pair<double, double>> ComputePrecisionRecall(std::span<const double> probabilities,
                                                              std::span<const int32_t> labels,
                                                              int32_t positive) {
  std::vector<std::pair<double, bool>> ranking;
  ranking.reserve(labels.size());
  for (size_t row = 0; row < labels.size(); ++row)
    ranking.emplace_back(probabilities[2 * row + positive], labels[row] == positive);
  std::ranges::sort(ranking, std::greater());
  const auto positive_count = static_cast<double>(std::ranges::count(labels, positive));
  std::vector<std::pair<double, double>> curve;
  double hit_count = 0;
  for (size_t rank = 0; rank < ranking.size() && positive_count > 0; ++rank) {
    hit_count += ranking[rank].second ? 1 : 0;
    const bool is_last = rank + 1 == ranking.size();
    const double recall = 100 * hit_count / positive_count;
    if (is_last || (ranking[rank + 1].first < ranking[rank].first &&
                    recall >= (curve.empty() ? 0 : curve.back().first) + 0.5))
      curve.emplace_back(recall, 100 * hit_count / static_cast<double>(rank + 1));
  }
  return curve;
}

// The only use of test labels for a single-label model.
void EvaluateOnTestSet(std::span<const float> logits, const Dataset& data, const Split& split,
                       Recommendation& result) {
  SavedModel& model = result.model;
  const std::vector<int32_t> labels = GatherLabels(data, split.test);
  const std::vector<double> probabilities =
      model.calibrator.ComputeProbabilities(GatherRows(logits, split.test, data.classes));
  const std::vector<int32_t> predicted = ApplyThresholds(probabilities, model.thresholds);
  const Metric label_metric = GetLabelMetric(model.metric);
  model.label_test_score = ScoreLabels(label_metric, predicted, labels, data.classes);
  std::vector<float> scored = EncodeOneHot(predicted, data.classes);
  if (label_metric != model.metric) {
    std::ranges::transform(probabilities, scored.begin(), [](double probability) {
      return static_cast<float>(
          std::log(std::max(probability, std::numeric_limits<double>::min())));
    });
  }
  model.test = ScoreTestSet(model, scored, data, split);

  const std::vector<double> frequencies =
      ComputeClassFrequencies(GatherLabels(data, split.train), data.classes);
  const std::vector<int32_t> majority(
      labels.size(),
      static_cast<int32_t>(std::ranges::max_element(frequencies) - frequencies.begin()));
  result.baselines.emplace_back(
      "majority class", ScoreTestSet(model, EncodeOneHot(majority, data.classes), data, split));

  result.confusion.assign(data.classes, std::vector<int64_t>(data.classes));
  for (size_t row = 0; row < labels.size(); ++row) ++result.confusion[labels[row]][predicted[row]];
  if (data.classes == 2)
    result.precision_recall = ComputePrecisionRecall(probabilities, labels, model.positive_class);
}

}  // namespace

absl::StatusOr<Split> MakeFinalSplit(const Dataset& data) {
  return MakeSplit(data, {SplitRule::Kind::kHoldout}, /*split_index=*/0);
}

int64_t CountEffectiveExamples(const Dataset& data, std::span<const int32_t> examples,
                               Metric metric) {
  if (!WeightsClassesEqually(metric)) return std::ssize(examples);
  std::map<int32_t, int64_t> class_sizes;
  for (const int32_t example : examples) ++class_sizes[data.labels[example]];
  return std::ssize(class_sizes) * std::ranges::min(std::views::values(class_sizes));
}

bool CanSaveWeights(const ExperimentConfig& config) {
  return !config.method->edits_edges &&
         (config.model->procedure == nullptr || config.model->predict != nullptr);
}

absl::StatusOr<Recommendation> MakeRecommendation(const ExperimentConfig& config,
                                                  std::vector<Checkpoint> members,
                                                  const std::shared_ptr<const Dataset>& data,
                                                  const ReadOptions& read_options,
                                                  Trainer& trainer) {
  ASSIGN_OR_RETURN(const Split split, MakeFinalSplit(*data));
  Recommendation result = {
      .model = {.dataset = data->name,
                .data_hash = ComputeFingerprint(*data),
                .split_hash = ComputeFingerprint(split),
                .created_at = GetUtcTimestamp(),
                .build = GetBuildId(),
                .read_options = read_options,
                .task = data->task(),
                .feature_count = data->feature_count(),
                .model = config.model->description.name,
                .method = config.method->description.name,
                .settings = JoinSettings(config.model_settings, config.method_settings),
                .members = std::move(members),
                .class_names = ListClassNames(*data),
                .metric = config.metric.value_or(Metric::kAccuracy)},
      .test_size = std::ssize(split.test)};
  SavedModel& model = result.model;
  model.positive_class = ChoosePositiveClass(GatherLabels(*data, split.train));

  if (model.members.empty()) RETURN_IF_ERROR(TrainOneMember(config, data, split, trainer, model));
  std::shared_ptr<const Dataset> scaled = data;
  if (config.model->refits_scaling()) {
    ASSIGN_OR_RETURN(scaled, RefitScaling(data, split));
  }
  if (const std::shared_ptr<const Preprocessing>& state = scaled->preprocessing.state)
    model.read_options.transform = {state, &state->transform};
  if (model.members.empty() || UsesOneHotDegrees(*data, model.settings))
    model.inputs_hash = ComputeInputsFingerprint(*scaled);

  std::vector<float> logits = model.logits;
  if (logits.empty()) {
    ASSIGN_OR_RETURN(logits, SelectEnsemble(*config.model, scaled, split, trainer, model));
  }
  model.validation = ScoreExamples(model, logits, *data, split.validation);
  if (data->multi_label()) {
    model.test = ScoreTestSet(model, GatherRows(logits, split.test, data->classes), *data, split);
    return result;
  }
  FitCalibration(logits, *data, split, model);
  EvaluateOnTestSet(logits, *data, split, result);
  return result;
}

}  // namespace augbench
