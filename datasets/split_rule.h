#ifndef DATASETS_SPLIT_RULE_H_
#define DATASETS_SPLIT_RULE_H_

#include <cstdint>
#include <string>
#include <string_view>

#include "absl/status/statusor.h"

namespace augbench {

// How examples are divided into training, validation and test sets: the value of --split.
struct SplitRule {
  enum class Kind : uint8_t { kStandard, kPercentages, kPerClass, kFolds, kLabeled, kHoldout };

  static constexpr int32_t kWhole = 10'000;  // shares are in hundredths of a percent
  static constexpr int32_t kValidationPerClass = 30;
  static constexpr int32_t kMaxFolds = 1000;

  Kind kind = Kind::kStandard;
  int32_t train = 0;       // a share, the number of examples per class, or the number of folds
  int32_t validation = 0;  // a share or a number per class, if the rule gives one

  // The canonical spelling: equal rules have equal text, and ParseSplitRule reads it back.
  std::string ToString() const;

  bool operator==(const SplitRule&) const = default;
};

// Reads "standard", "holdout", percentages such as "60/20/20", "per_class:K", "cv:K" or
// "labeled:PERCENT", ignoring letter case and spaces around the parts.
absl::StatusOr<SplitRule> ParseSplitRule(std::string_view text);

}  // namespace augbench

#endif  // DATASETS_SPLIT_RULE_H_
