#include "datasets/split.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "absl/strings/str_join.h"
#include "datasets/errors.h"
#include "datasets/summary.h"
#include "gnn/base/random.h"

namespace augbench {
namespace {

using Kind = SplitRule::Kind;
using Examples = std::vector<int32_t>;

constexpr SplitRule kDefaultPercentages{Kind::kPercentages, 6000, 2000};
constexpr int32_t kInnerValidationBasisPoints = SplitRule::kWhole / 10;
constexpr int32_t kFixedTestFraction = SplitRule::kWhole / 5;
constexpr double kHoldoutValidationFraction = 0.25;
constexpr size_t kMaxClassesListed = 10;

SplitScheme ResolveScheme(SplitRule rule, int64_t own_split_count, std::string_view dataset_name) {
  if (rule.kind == Kind::kStandard) {
    if (own_split_count > 0) return {rule, own_split_count};
    rule = FindPaperSplit(dataset_name).value_or(rule);
  }
  return {.rule = rule,
          .count = rule.kind == Kind::kFolds ? rule.train : 0,
          .uses_seed = rule.kind == Kind::kFolds || rule.kind == Kind::kLabeled};
}

// Splits of a catalog set follow its paper, even where a set then lacks a class.
bool IsNamed(const Dataset& dataset) { return FindInCatalog(dataset.name) != nullptr; }

bool RedrawsTrainingOnly(const Dataset& dataset, const SplitRule& rule) {
  return rule.kind == Kind::kPerClass && dataset.keeps_evaluation_sets &&
         !dataset.given_splits.empty();
}

const Split& GetGivenSplit(const Dataset& dataset, int64_t split_index) {
  return dataset.given_splits[split_index % dataset.given_splits.size()];
}

// `examples` must be in ascending order.
Examples SortById(const Dataset& dataset, Examples examples) {
  if (dataset.examples_by_id.empty()) return examples;
  std::vector<bool> is_member(dataset.examples());
  for (const int32_t example : examples) is_member[example] = true;
  std::ranges::copy_if(dataset.examples_by_id, examples.begin(),
                       [&](int32_t example) { return is_member[example]; });
  return examples;
}

// Returns the examples that the rule samples from.
Examples ListPool(const Dataset& dataset, const SplitRule& rule, int64_t split_index) {
  if (RedrawsTrainingOnly(dataset, rule)) return GetGivenSplit(dataset, split_index).train;
  Examples pool(dataset.examples());
  std::iota(pool.begin(), pool.end(), 0);
  if (!dataset.multi_label()) {
    std::erase_if(pool, [&](int32_t e) { return dataset.labels[e] == Dataset::kUnlabeled; });
  }
  return SortById(dataset, std::move(pool));
}

Examples ShuffleExamples(Examples examples, RandomKey key) {
  RandomStream(key).Shuffle(examples);
  return examples;
}

std::vector<Examples> GroupByClass(const Dataset& dataset, const Examples& examples) {
  if (dataset.multi_label()) return {examples};
  std::vector<Examples> classes(dataset.classes);
  for (const int32_t example : examples) classes[dataset.labels[example]].push_back(example);
  return classes;
}

// The end offsets of the training and validation examples in a group.
struct CutPoints {
  int64_t train_end;
  int64_t validation_end;
};

CutPoints SplitPerClass(const Dataset& dataset, const SplitRule& rule, int64_t size) {
  if (RedrawsTrainingOnly(dataset, rule)) return {std::min<int64_t>(size, rule.train), size};
  const CatalogEntry* entry = FindInCatalog(dataset.name);
  if (entry != nullptr && size < entry->small_class_size) {
    const int64_t train_count = std::min<int64_t>(rule.train, size / 5);
    return {train_count, train_count + 3 * size / 10 - size / 5};
  }
  if (const int64_t both = int64_t{rule.train} + rule.validation; both <= size) {
    return {rule.train, both};
  }
  const int64_t train_count =
      std::min<int64_t>(rule.train, size > 2 ? size - 2 : std::min<int64_t>(size, 1));
  return {train_count, train_count + (size - train_count) / 2};
}

// With `fill_every_set`, training gets an example first, then the test set, then validation.
CutPoints SplitByFractions(const SplitRule& rule, int64_t size, bool fill_every_set) {
  const CutPoints cuts{size * rule.train / SplitRule::kWhole,
                       size * (rule.train + rule.validation) / SplitRule::kWhole};
  if (!fill_every_set || size == 0) return cuts;
  if (size < 3) return {1, 1};
  const int64_t train_end = std::clamp<int64_t>(cuts.train_end, 1, size - 2);
  return {train_end, std::clamp(cuts.validation_end, train_end + 1, size - 1)};
}

absl::StatusOr<Split> PartitionPool(const Dataset& dataset, const SplitRule& given_rule,
                                    const Examples& pool) {
  const SplitRule rule = given_rule.kind == Kind::kStandard ? kDefaultPercentages : given_rule;
  const bool stratified = given_rule.kind != Kind::kPercentages ||
                          dataset.task() == TaskKind::kGraphs ||
                          (!IsNamed(dataset) && AreClassesSkewed(CountClassSizes(dataset)));
  Split split;
  int64_t max_train_count = 0;
  for (const Examples& group :
       stratified ? GroupByClass(dataset, pool) : std::vector<Examples>{pool}) {
    const auto [train_end, validation_end] =
        rule.kind == Kind::kPerClass
            ? SplitPerClass(dataset, rule, std::ssize(group))
            : SplitByFractions(rule, std::ssize(group), stratified && !IsNamed(dataset));
    max_train_count = std::max(max_train_count, train_end);
    split.train.insert(split.train.end(), group.begin(), group.begin() + train_end);
    split.validation.insert(split.validation.end(), group.begin() + train_end,
                            group.begin() + validation_end);
    split.test.insert(split.test.end(), group.begin() + validation_end, group.end());
  }
  if (rule.kind == Kind::kPerClass && max_train_count < rule.train) {
    return MalformedInputError("every class is too small; the largest can give ", max_train_count,
                               " for training");
  }
  return split;
}

// The minimum counts per class that a stratified sample must select and must leave unselected.
struct ClassMinimums {
  size_t taken = 0;
  size_t remaining = 0;
};

void MoveLastExample(Examples& from, Examples& to) {
  to.push_back(from.back());
  from.pop_back();
}

// Orders the examples by class, and moves those at the positions that `is_chosen` accepts to the
// result. Evenly spaced positions take the same fraction of every class, to within one example.
template <class Predicate>
Examples SampleStratified(const Dataset& dataset, RandomKey key, Examples& from,
                          ClassMinimums minimums, Predicate is_chosen) {
  if (IsNamed(dataset)) minimums = {};
  Examples sample;
  int64_t position = 0;
  for (const Examples& group :
       GroupByClass(dataset, ShuffleExamples(std::exchange(from, {}), key))) {
    Examples taken;
    Examples remaining;
    for (const int32_t example : group)
      (is_chosen(position++) ? taken : remaining).push_back(example);
    if (group.size() >= minimums.taken + minimums.remaining) {
      while (taken.size() < minimums.taken) MoveLastExample(remaining, taken);
      while (remaining.size() < minimums.remaining) MoveLastExample(taken, remaining);
    }
    sample.append_range(taken);
    from.append_range(remaining);
  }
  return sample;
}

Examples SampleFraction(const Dataset& dataset, RandomKey key, Examples& from, int32_t share,
                        ClassMinimums minimums) {
  return SampleStratified(dataset, key, from, minimums, [share](int64_t position) {
    return position * share % SplitRule::kWhole < share;
  });
}

Split SampleSplitWithInnerValidation(const Dataset& dataset, const SplitScheme& scheme,
                                     Examples pool, int64_t split_index, int64_t seed) {
  Split split;
  if (scheme.rule.kind == Kind::kFolds) {
    split_index %= scheme.count;
    split.test =
        SampleStratified(dataset, RandomKey(0).Child("folds"), pool, {},
                         [&](int64_t position) { return position % scheme.count == split_index; });
    split.train = std::move(pool);
  } else {
    split.train = SampleFraction(dataset, RandomKey(split_index).Child("split"), pool,
                                 scheme.rule.train, {.taken = 2, .remaining = 1});
    split.test = std::move(pool);
  }
  split.validation =
      SampleFraction(dataset, RandomKey(split_index).Child("holdout").Child(seed), split.train,
                     kInnerValidationBasisPoints, {.taken = 1, .remaining = 1});
  return split;
}

// Divides each class of `pool` between split.validation and split.train.
void SampleTrainAndValidationSets(const Dataset& dataset, Examples pool, double validation_fraction,
                                  int64_t split_index, Split& split) {
  for (const Examples& group : GroupByClass(
           dataset, ShuffleExamples(std::move(pool), RandomKey(split_index).Child("split")))) {
    const int64_t size = std::ssize(group);
    const int64_t count = std::lround(validation_fraction * static_cast<double>(size));
    const auto cut = group.begin() + (size < 2 ? 0 : std::clamp<int64_t>(count, 1, size - 1));
    split.validation.insert(split.validation.end(), group.begin(), cut);
    split.train.insert(split.train.end(), cut, group.end());
  }
}

Split SampleSplitWithFixedTestSet(const Dataset& dataset, Examples pool, int64_t split_index) {
  Split split;
  double validation_fraction = kHoldoutValidationFraction;
  if (dataset.given_splits.empty()) {
    split.test = SampleFraction(dataset, RandomKey(0).Child("test"), pool, kFixedTestFraction,
                                {.taken = 1, .remaining = 2});
  } else {
    const Split& own = dataset.given_splits.front();
    split.test = own.test;
    pool = SortById(dataset, own.train);
    pool.append_range(SortById(dataset, own.validation));
    validation_fraction =
        static_cast<double>(own.validation.size()) / static_cast<double>(pool.size());
  }
  SampleTrainAndValidationSets(dataset, std::move(pool), validation_fraction, split_index, split);
  return split;
}

absl::StatusOr<Split> SampleSplit(const Dataset& dataset, const SplitScheme& scheme,
                                  int64_t split_index, int64_t seed) {
  const SplitRule& rule = scheme.rule;
  Examples pool = ListPool(dataset, rule, split_index);
  if (rule.kind == Kind::kHoldout)
    return SampleSplitWithFixedTestSet(dataset, std::move(pool), split_index);
  if (scheme.uses_seed) {
    return SampleSplitWithInnerValidation(dataset, scheme, std::move(pool), split_index, seed);
  }
  if (rule.kind == Kind::kPerClass && dataset.multi_label()) {
    return MalformedInputError("a node here has any number of labels; use standard or percentages");
  }
  pool = ShuffleExamples(std::move(pool), RandomKey(split_index).Child("split"));
  ASSIGN_OR_RETURN(Split split, PartitionPool(dataset, rule, pool));
  if (RedrawsTrainingOnly(dataset, rule)) {
    split.validation = GetGivenSplit(dataset, split_index).validation;
    split.test = GetGivenSplit(dataset, split_index).test;
  }
  return split;
}

std::string JoinClasses(std::vector<std::string> classes) {
  if (const size_t count = classes.size(); count > kMaxClassesListed) {
    classes.resize(kMaxClassesListed);
    classes.push_back(absl::StrCat("and ", count - kMaxClassesListed, " more"));
  }
  return absl::StrJoin(classes, ", ");
}

void AddPerClassNotes(const Dataset& dataset, const SplitRule& rule,
                      std::vector<std::string>& notes) {
  const bool training_only = RedrawsTrainingOnly(dataset, rule);
  const std::string subject = absl::StrCat(rule.ToString(), " on ", dataset.name);
  if (training_only) {
    notes.push_back(absl::StrCat(
        subject,
        " draws from the official training set, and keeps the official validation and test sets."));
  }
  const CatalogEntry* entry = FindInCatalog(dataset.name);
  const int64_t required_size =
      std::max(int64_t{rule.train} + (training_only ? 0 : rule.validation),
               entry == nullptr ? 0 : entry->small_class_size);
  const std::vector<Examples> classes = GroupByClass(dataset, ListPool(dataset, rule, 0));
  std::vector<std::string> small_classes;
  for (int32_t label = 0; label < dataset.classes; ++label) {
    const int64_t size = std::ssize(classes[label]);
    if (size == 0 || size >= required_size) continue;
    const auto [train_end, validation_end] = SplitPerClass(dataset, rule, size);
    small_classes.push_back(
        absl::StrCat("class ", GetClassName(dataset, label), " gives ", train_end));
    if (!training_only) {
      absl::StrAppend(&small_classes.back(), "/", validation_end - train_end, "/",
                      size - validation_end);
    }
  }
  if (small_classes.empty()) return;
  notes.push_back(absl::StrCat(
      subject, " needs ", required_size, " of a class. Smaller ones give what they can to training",
      training_only ? "" : "/validation/test", ": ", JoinClasses(std::move(small_classes)), "."));
}

// A rule that uses the data's own splits is checked on each of them, and any other on its first.
void AddUntrainedClassNote(const Dataset& dataset, const SplitRule& rule,
                           std::vector<std::string>& notes) {
  const std::vector<int64_t> class_sizes = CountClassSizes(dataset);
  const int64_t given_count = rule.kind == Kind::kStandard ? std::ssize(dataset.given_splits) : 0;
  for (int64_t index = 0; index < std::max<int64_t>(given_count, 1); ++index) {
    const absl::StatusOr<Split> split = MakeSplit(dataset, rule, index);
    if (!split.ok()) return;
    const std::vector<Examples> training = GroupByClass(dataset, split->train);
    std::vector<std::string> absent;
    for (int32_t label = 0; label < dataset.classes; ++label) {
      if (!training[label].empty() || class_sizes[label] == 0) continue;
      absent.push_back(absl::StrCat("class ", GetClassName(dataset, label), " (",
                                    class_sizes[label], " labelled)"));
    }
    if (absent.empty()) continue;
    notes.push_back(absl::StrCat("Under ", rule.ToString(), ", the training set of ", dataset.name,
                                 given_count > 1 ? absl::StrCat(" in split ", index) : "",
                                 " lacks ", JoinClasses(std::move(absent)),
                                 ". No model can predict a class that it never trains on."));
    return;
  }
}

}  // namespace

SplitScheme GetSplitScheme(const SplitRule& rule, const CatalogEntry& entry) {
  return ResolveScheme(rule, entry.paper_split.has_value() ? 0 : entry.own_split_count, entry.name);
}

SplitScheme GetSplitScheme(const SplitRule& rule, const Dataset& dataset) {
  return ResolveScheme(rule, std::ssize(dataset.given_splits), dataset.name);
}

absl::Status CheckRuleFitsTask(const SplitRule& rule, TaskKind task) {
  if (rule.kind != Kind::kFolds || task == TaskKind::kGraphs) return absl::OkStatus();
  return MalformedInputError(
      "split '", rule.ToString(),
      "': cross-validation divides a set of graphs; for the nodes of one graph use standard, "
      "percentages such as 60/20/20, or per_class:K");
}

absl::StatusOr<Split> MakeSplit(const Dataset& dataset, const SplitRule& rule, int64_t split_index,
                                int64_t seed) {
  RETURN_IF_ERROR(CheckRuleFitsTask(rule, dataset.task()));
  if (rule.kind == Kind::kStandard && !dataset.given_splits.empty()) {
    return GetGivenSplit(dataset, split_index);
  }
  const std::string subject = absl::StrCat("split ", rule.ToString(), " of ", dataset.name);
  ASSIGN_OR_RETURN(Split split,
                   AnnotateStatus(subject, SampleSplit(dataset, GetSplitScheme(rule, dataset),
                                                       split_index, seed)));
  if (split.train.empty() || split.validation.empty() || split.test.empty()) {
    return MalformedInputError(subject, ": leaves ", split.train.size(), " training, ",
                               split.validation.size(), " validation and ", split.test.size(),
                               " test ", dataset.task() == TaskKind::kGraphs ? "graphs" : "nodes",
                               "; each set needs one");
  }
  for (auto* set : {&split.train, &split.validation, &split.test}) std::ranges::sort(*set);
  return split;
}

void SampleValidationSet(const Dataset& dataset, Split& split) {
  SampleTrainAndValidationSets(dataset, SortById(dataset, std::exchange(split.train, {})),
                               kHoldoutValidationFraction, /*split_index=*/0, split);
  std::ranges::sort(split.train);
  std::ranges::sort(split.validation);
}

std::optional<double> GetTestFraction(const SplitRule& rule, std::string_view dataset_name) {
  SplitRule drawn = ResolveScheme(rule, 0, dataset_name).rule;
  if (drawn.kind == Kind::kStandard) drawn = kDefaultPercentages;
  if (drawn.kind == Kind::kPerClass) return std::nullopt;
  if (drawn.kind == Kind::kFolds) return 1.0 / drawn.train;
  const int32_t share = drawn.kind == Kind::kHoldout
                            ? kFixedTestFraction
                            : SplitRule::kWhole - drawn.train - drawn.validation;
  return static_cast<double>(share) / SplitRule::kWhole;
}

std::vector<std::string> ListSplitNotes(const Dataset& dataset, const SplitRule& rule) {
  if (dataset.multi_label()) return {};
  std::vector<std::string> notes;
  if (const SplitRule drawn = GetSplitScheme(rule, dataset).rule; drawn.kind == Kind::kPerClass) {
    AddPerClassNotes(dataset, drawn, notes);
  }
  AddUntrainedClassNote(dataset, rule, notes);
  return notes;
}

}  // namespace augbench
