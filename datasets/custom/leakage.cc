#include "datasets/custom/leakage.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <numeric>
#include <ranges>
#include <set>
#include <string>

#include "absl/strings/ascii.h"
#include "absl/strings/str_split.h"

namespace augbench {
namespace {

// An error ratio is a rule's errors divided by those of always predicting the largest class.
constexpr double kMaxLookupErrorRatio = 0.04;
// Stricter, since a real feature can separate classes well: on two equal classes, Gaussians must be
// over 5.6 deviations apart to reach it.
constexpr double kMaxThresholdErrorRatio = 0.005;
// The entropy of the labels times their count, in nats, below which a match may be chance. On two
// equal classes these are 20 and 144 examples.
constexpr double kMinLookupEvidence = 13.8;
constexpr double kMinThresholdEvidence = 100;
// Numeric columns with more distinct values skip the lookup rule, since a word's embedding would
// identify the word.
constexpr int64_t kMaxLookupValues = 64;
// Most columns are ruled out on a sample, which avoids sorting them.
constexpr int64_t kSampleSizePerClass = 500;
constexpr double kMaxSampleErrorRatio = 0.3;

constexpr double kMissingValue = -std::numeric_limits<double>::infinity();

struct Observation {
  double value;
  int32_t label;
  int32_t example;

  auto operator<=>(const Observation&) const = default;
};

int32_t GetFirstNode(const Dataset& data, int32_t example) {
  return data.task() == TaskKind::kNodes ? example : data.graph_starts[example];
}

int32_t GetExampleByRank(const Dataset& data, int32_t rank) {
  return data.examples_by_id.empty() ? rank : data.examples_by_id[rank];
}

double ComputeEvidence(std::span<const int64_t> class_sizes) {
  const auto total = static_cast<double>(std::reduce(class_sizes.begin(), class_sizes.end()));
  double evidence = 0;
  for (const int64_t size : class_sizes) {
    if (size > 0)
      evidence -= static_cast<double>(size) * std::log(static_cast<double>(size) / total);
  }
  return evidence;
}

double CountMinority(std::span<const int64_t> class_sizes) {
  return static_cast<double>(std::reduce(class_sizes.begin(), class_sizes.end()) -
                             std::ranges::max(class_sizes));
}

struct RuleQuality {
  double lookup_error_ratio = 1;
  double threshold_error_ratio = 1;
  int64_t value_count = 0;
  double evidence = 0;
};

// The observations of one example must be adjacent.
RuleQuality EvaluateRules(std::vector<Observation> observations, int32_t class_count) {
  std::vector<int64_t> node_counts(class_count);
  std::vector<int64_t> example_counts(class_count);
  for (int32_t previous = -1; const Observation& observation : observations) {
    ++node_counts[observation.label];
    example_counts[observation.label] += observation.example != previous;
    previous = observation.example;
  }
  if (CountMinority(node_counts) == 0) return {};
  const int64_t majority_label = std::ranges::max_element(node_counts) - node_counts.begin();

  std::ranges::sort(observations);
  RuleQuality quality{.evidence = ComputeEvidence(example_counts)};
  double error_count = 0;
  double unique_count = 0;  // of values unique to one example, which predict no other
  double run_count = 0;     // of consecutive values that predict the same label
  int32_t previous_label = -1;
  const auto same_value = [](const auto& a, const auto& b) { return a.value == b.value; };
  const auto same_label = [](const auto& a, const auto& b) { return a.label == b.label; };
  for (const auto group : observations | std::views::chunk_by(same_value)) {
    const auto best =
        std::ranges::max(group | std::views::chunk_by(same_label), {}, std::ranges::size);
    const int32_t label = best.front().label;
    error_count += static_cast<double>(group.size() - best.size());
    if (group.front().example == group.back().example && label != majority_label) {
      unique_count += static_cast<double>(group.size());
    }
    run_count += label != previous_label;
    previous_label = label;
    ++quality.value_count;
  }
  const auto present_count = static_cast<double>(class_count - std::ranges::count(node_counts, 0));
  quality.lookup_error_ratio = (error_count + unique_count) / CountMinority(node_counts);
  // One misplaced example splits a run, and so adds two.
  quality.threshold_error_ratio =
      error_count / CountMinority(node_counts) +
      std::max(run_count - present_count, 0.0) / 2 / CountMinority(example_counts);
  return quality;
}

class LeakDetector {
 public:
  explicit LeakDetector(const Dataset& data)
      : data_(data), example_of_node_(data.nodes(), -1), node_counts_(data.classes) {
    std::vector<bool> is_test(data.examples());
    if (!data.given_splits.empty()) {
      for (const int32_t example : data.given_splits.front().test) is_test[example] = true;
    }
    std::vector<int64_t> class_sizes(data.classes);
    for (int32_t rank = 0; rank < data.examples(); ++rank) {
      const int32_t example = GetExampleByRank(data, rank);
      if (is_test[example]) continue;
      const std::vector<int32_t> labels = ListLabels(example);
      if (labels.empty() && !data.multi_label()) continue;
      examples_.push_back(example);
      for (const int32_t label : labels) ++class_sizes[label];
      for (int32_t node = GetFirstNode(data, example); node < GetFirstNode(data, example + 1);
           ++node) {
        example_of_node_[node] = example;
        ++visible_node_count_;
        for (const int32_t label : labels) ++node_counts_[label];
      }
    }
    for (const int64_t size : class_sizes) {
      has_evidence_.push_back(ComputeEvidence({{size, std::ssize(examples_) - size}}) >=
                              kMinLookupEvidence);
    }
    if (data.multi_label()) return;
    min_stored_count_ = 0.9 * CountMinority(node_counts_);
    std::vector<int64_t> seen_counts(data.classes);
    for (const int32_t example : examples_) {
      const int32_t label = data.labels[example];
      const int64_t stride = class_sizes[label] / kSampleSizePerClass + 1;
      if (seen_counts[label]++ % stride == 0) sample_.push_back(example);
    }
  }

  bool DeterminesLabels(const RawColumn& column) const {
    if (data_.multi_label()) return false;
    // With fewer non-zero values, most minority examples look like the majority.
    if (column.sparse && static_cast<double>(column.stored_count()) < min_stored_count_)
      return false;
    return (sample_.size() == examples_.size() || HasAccurateRule(column, /*on_sample=*/true)) &&
           HasAccurateRule(column, /*on_sample=*/false);
  }

  // The class for which alone the column is non-zero, or -1.
  int32_t FindIndicatedClass(const RawColumn& column) const {
    constexpr size_t kProbeCount = 8;
    std::vector<int32_t> examples;
    for (int64_t i = 0; i < column.stored_count(); ++i) {
      const int32_t example = example_of_node_[column.stored_node(i)];
      if (example >= 0 && std::abs(column.stored_value(i)) > 0) examples.push_back(example);
    }
    std::set<int32_t> candidates;
    for (const int32_t example : examples | std::views::take(kProbeCount)) {
      candidates.insert_range(ListLabels(example));
    }
    for (const int32_t label : candidates) {
      const int64_t size = node_counts_[label];
      const double max_error_count =
          kMaxLookupErrorRatio * static_cast<double>(std::min(size, visible_node_count_ - size));
      if (static_cast<double>(std::abs(std::ssize(examples) - size)) > max_error_count) continue;
      const int64_t overlap = std::ranges::count_if(
          examples, [&](int32_t example) { return HasLabel(example, label); });
      if (static_cast<double>(std::ssize(examples) + size - 2 * overlap) <= max_error_count) {
        return label;
      }
    }
    return -1;
  }

  // By class, whether it has enough examples, and enough others, to rule out chance.
  const std::vector<bool>& has_evidence() const { return has_evidence_; }

 private:
  bool HasLabel(int32_t example, int32_t label) const {
    return data_.multi_label() ? data_.label_sets[int64_t{example} * data_.classes + label] != 0
                               : data_.labels[example] == label;
  }

  std::vector<int32_t> ListLabels(int32_t example) const {
    std::vector<int32_t> labels;
    if (!data_.multi_label()) {
      if (data_.labels[example] != Dataset::kUnlabeled) labels.push_back(data_.labels[example]);
      return labels;
    }
    for (int32_t label = 0; label < data_.classes; ++label) {
      if (HasLabel(example, label)) labels.push_back(label);
    }
    return labels;
  }

  bool HasAccurateRule(const RawColumn& column, bool on_sample) const {
    const bool is_numeric = column.kind != RawColumn::Kind::kCategory;
    const auto is_accurate = [&](const std::vector<Observation>& observations) {
      const RuleQuality rule = EvaluateRules(observations, data_.classes);
      if (on_sample) {
        return std::min(rule.lookup_error_ratio, rule.threshold_error_ratio) <=
               kMaxSampleErrorRatio;
      }
      const bool by_lookup = (!is_numeric || rule.value_count <= kMaxLookupValues) &&
                             rule.lookup_error_ratio <= kMaxLookupErrorRatio &&
                             rule.evidence >= kMinLookupEvidence;
      return by_lookup || (is_numeric && rule.threshold_error_ratio <= kMaxThresholdErrorRatio &&
                           rule.evidence >= kMinThresholdEvidence);
    };
    std::vector<Observation> observations;
    for (const int32_t example : on_sample ? sample_ : examples_) {
      for (int32_t node = GetFirstNode(data_, example); node < GetFirstNode(data_, example + 1);
           ++node) {
        const double value = column.GetValue(node);
        observations.push_back(
            {std::isnan(value) ? kMissingValue : value, data_.labels[example], example});
      }
    }
    if (is_accurate(observations)) return true;

    // Detects a copy of the labels with missing values.
    std::vector<Observation> present = observations;
    std::erase_if(present, [](const Observation& next) { return next.value == kMissingValue; });
    if (present.size() < observations.size() && is_accurate(present)) return true;

    // A value that only one class has, such as the amount of a refund.
    for (Observation& next : observations) {
      if (next.value != kMissingValue) next.value = is_numeric && next.value == 0 ? 0 : 1;
    }
    return std::ranges::any_of(observations,
                               [](const Observation& next) { return next.value != 1; }) &&
           is_accurate(observations);
  }

  const Dataset& data_;
  std::vector<int32_t> examples_;  // the examples whose labels may be read
  std::vector<int32_t> sample_;
  std::vector<int32_t> example_of_node_;  // -1 outside examples_
  std::vector<int64_t> node_counts_;      // by class
  std::vector<bool> has_evidence_;
  int64_t visible_node_count_ = 0;
  double min_stored_count_ = 0;
};

bool HasIdName(const std::string& name) {
  constexpr std::string_view kLastWords[] = {"id", "uid",    "key", "no",
                                             "nr", "number", "idx", "index"};
  const std::vector<std::string> words =
      absl::StrSplit(absl::AsciiStrToLower(name), absl::ByAnyChar("_-. "));
  return std::ranges::contains(kLastWords, words.back()) || words.front() == "id" ||
         name.ends_with("Id") ||
         (name.ends_with("ID") && std::ranges::any_of(name, absl::ascii_islower));
}

}  // namespace

bool IsIntegerId(const RawColumn& column, const Dataset& data) {
  constexpr size_t kMinCount = 20;
  constexpr size_t kProbeCount = 4096;
  if (column.kind != RawColumn::Kind::kNumber || column.sparse) return false;
  const bool has_id_name = HasIdName(column.name);
  std::vector<double> values;
  for (int32_t rank = 0; rank < data.nodes(); ++rank) {
    const double value =
        column.GetValue(data.task() == TaskKind::kNodes ? GetExampleByRank(data, rank) : rank);
    if (std::isnan(value)) continue;
    if (value != std::trunc(value)) return false;
    values.push_back(value);
    // An early duplicate avoids sorting a long column.
    if (values.size() == kProbeCount && !has_id_name &&
        std::set(values.begin(), values.end()).size() < kProbeCount) {
      return false;
    }
  }
  if (values.size() < kMinCount) return false;
  const bool ascends = std::ranges::is_sorted(values);
  std::ranges::sort(values);
  const double range = values.back() - values.front();
  const size_t duplicate_count = std::ranges::unique(values).size();
  if (has_id_name) return 10 * duplicate_count <= values.size();
  return duplicate_count == 0 && (ascends || range < 2 * static_cast<double>(values.size()));
}

std::vector<bool> FindLabelLeaks(std::span<const RawColumn* const> columns, const Dataset& data) {
  const LeakDetector detector(data);
  std::vector<bool> leaks;
  std::vector<int32_t> indicated_classes;
  std::set<int32_t> leaked_classes;
  for (const RawColumn* column : columns) {
    leaks.push_back(detector.DeterminesLabels(*column));
    const int32_t label = indicated_classes.emplace_back(detector.FindIndicatedClass(*column));
    if (label >= 0 && detector.has_evidence()[label]) leaked_classes.insert(label);
  }
  // The last class is implied. Each class of multi-label data is a task of its own.
  const int64_t required_count =
      data.multi_label()
          ? 1
          : std::count(detector.has_evidence().begin(), detector.has_evidence().end(), true) - 1;
  if (leaked_classes.empty() || std::ssize(leaked_classes) < required_count) return leaks;
  for (size_t i = 0; i < leaks.size(); ++i) leaks[i] = leaks[i] || indicated_classes[i] >= 0;
  return leaks;
}

}  // namespace augbench
