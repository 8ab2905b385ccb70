#ifndef DATASETS_SPLIT_H_
#define DATASETS_SPLIT_H_

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/catalog.h"
#include "datasets/split_rule.h"  // IWYU pragma: export
#include "gnn/data/dataset.h"

namespace augbench {

// The parameters that determine the splits of one rule on one dataset.
struct SplitScheme {
  SplitRule rule;          // as given, or the paper's rule if `standard` resolves to it
  int64_t count = 0;       // of folds or of the dataset's own splits; 0 if unlimited
  bool uses_seed = false;  // whether the seed resamples the validation set
};

// The first overload does not need a loaded dataset.
SplitScheme GetSplitScheme(const SplitRule& rule, const CatalogEntry& entry);
SplitScheme GetSplitScheme(const SplitRule& rule, const Dataset& dataset);

// Rejects cv:K for a node task.
absl::Status CheckRuleFitsTask(const SplitRule& rule, TaskKind task);

// Returns a split of the labeled examples, which depends on the arguments alone.
//   shares     are drawn from each class of graphs and of a user's skewed nodes, and otherwise
//              from all nodes without regard to class;
//   per_class  draws K training and 30 validation examples from each class, or only the K if the
//              data keeps its held-out sets. A smaller class gives what it can: see ListSplitNotes;
//   cv         tests on fold `split_index` of K stratified folds that never change;
//   labeled   samples that percentage of each class by `split_index`, and tests on the others;
//   holdout    always tests on the data's first own test set, else on the same fifth of each class.
//              `split_index` redraws the other two sets from each class, in the data's own
//              proportion, else 3 to 1;
//   standard   is the data's own split, else its paper's rule, else 60/20/20 of each class.
// Under cv and labeled, `seed` draws a stratified tenth of the non-test examples for validation.
// An index past the last fold or own split starts again from the first. Multi-label data counts as
// one class. Outside the catalog, a stratified split puts each class of three or more in every
// set, except in a test fold. Fails if one of the three sets would be empty.
absl::StatusOr<Split> MakeSplit(const Dataset& dataset, const SplitRule& rule, int64_t split_index,
                                int64_t seed = 0);

// For a split without a validation set, moves a fixed quarter of each training class there.
void SampleValidationSet(const Dataset& dataset, Split& split);

// Returns the test fraction of a set of graphs under `rule`, without loading the dataset, or
// nullopt for per_class.
std::optional<double> GetTestFraction(const SplitRule& rule, std::string_view dataset_name);

// Returns notes on where the splits deviate from `rule`, and on classes that are absent from the
// training set.
std::vector<std::string> ListSplitNotes(const Dataset& dataset, const SplitRule& rule);

}  // namespace augbench

#endif  // DATASETS_SPLIT_H_
