#include "datasets/split_rule.h"

#include <cmath>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "datasets/errors.h"

namespace augbench {
namespace {

constexpr double kPerPercent = SplitRule::kWhole / 100.0;

absl::StatusOr<int32_t> ParsePercentage(std::string_view text) {
  double percent = 0;
  const bool valid = absl::SimpleAtod(text, &percent) && percent >= 0.01 && percent < 100;
  const double basis_points = percent * kPerPercent;
  if (!valid || std::abs(basis_points - std::round(basis_points)) > 1e-6) {
    return MalformedInputError(
        "'", text, "' is not a percentage above 0 and below 100 with at most two decimals");
  }
  return static_cast<int32_t>(std::lround(basis_points));
}

absl::StatusOr<SplitRule> ParseLowerCase(std::string_view text) {
  if (absl::StripAsciiWhitespace(text) == "standard") return SplitRule{};
  if (absl::StripAsciiWhitespace(text) == "holdout") return SplitRule{SplitRule::Kind::kHoldout};

  if (const std::vector<std::string_view> shares = absl::StrSplit(text, '/'); shares.size() == 3) {
    ASSIGN_OR_RETURN(const int32_t train, ParsePercentage(shares[0]));
    ASSIGN_OR_RETURN(const int32_t validation, ParsePercentage(shares[1]));
    ASSIGN_OR_RETURN(const int32_t test, ParsePercentage(shares[2]));
    if (train + validation + test != SplitRule::kWhole) {
      return MalformedInputError("the three percentages must add up to 100");
    }
    return SplitRule{SplitRule::Kind::kPercentages, train, validation};
  }

  const std::pair<std::string_view, std::string_view> parts =
      absl::StrSplit(text, absl::MaxSplits(':', 1));
  const std::string_view word = absl::StripAsciiWhitespace(parts.first);
  if (word == "per_class") {
    int32_t train = 0;
    if (!absl::SimpleAtoi(parts.second, &train) || train < 1) {
      return MalformedInputError("per_class:K needs a whole number K of at least 1");
    }
    return SplitRule{SplitRule::Kind::kPerClass, train, SplitRule::kValidationPerClass};
  }
  if (word == "cv") {
    int32_t folds = 0;
    if (!absl::SimpleAtoi(parts.second, &folds) || folds < 2 || folds > SplitRule::kMaxFolds) {
      return MalformedInputError("cv:K needs a whole number K from 2 to ", SplitRule::kMaxFolds);
    }
    return SplitRule{SplitRule::Kind::kFolds, folds};
  }
  if (word == "labelled" || word == "labeled") {
    ASSIGN_OR_RETURN(const int32_t basis_points, ParsePercentage(parts.second));
    return SplitRule{SplitRule::Kind::kLabeled, basis_points};
  }
  return MalformedInputError(
      "expected standard, holdout, percentages such as 60/20/20, per_class:K, cv:K or "
      "labelled:PERCENT");
}

}  // namespace

std::string SplitRule::ToString() const {
  if (kind == Kind::kStandard) return "standard";
  if (kind == Kind::kHoldout) return "holdout";
  if (kind == Kind::kPerClass) return absl::StrCat("per_class:", train);
  if (kind == Kind::kFolds) return absl::StrCat("cv:", train);
  if (kind == Kind::kLabeled) return absl::StrCat("labelled:", train / kPerPercent);
  return absl::StrCat(train / kPerPercent, "/", validation / kPerPercent, "/",
                      (kWhole - train - validation) / kPerPercent);
}

absl::StatusOr<SplitRule> ParseSplitRule(std::string_view text) {
  return AnnotateStatus(absl::StrCat("split '", text, "'"),
                        ParseLowerCase(absl::AsciiStrToLower(text)));
}

}  // namespace augbench
