#include "datasets/custom/given_split.h"

#include <algorithm>
#include <string>
#include <utility>

#include "absl/strings/strip.h"
#include "datasets/errors.h"
#include "datasets/io/text.h"
#include "datasets/split.h"

namespace augbench {
namespace {

// Skips duplicates, since several splits of one dataset produce the same notes.
void AddUniqueNote(std::string sentence, std::vector<std::string>& sentences) {
  if (!std::ranges::contains(sentences, sentence)) sentences.push_back(std::move(sentence));
}

}  // namespace

std::optional<SplitSet> ParseSplitSet(std::string_view word) {
  const std::string key = NormalizeName(word);
  if (key == "train" || key == "training") return SplitSet::kTrain;
  if (key == "validation" || key == "val" || key == "valid" || key == "dev") {
    return SplitSet::kValidation;
  }
  if (key == "test" || key == "testing") return SplitSet::kTest;
  return std::nullopt;
}

std::optional<SplitSet> ParseMaskName(std::string_view name) {
  constexpr std::string_view kAffixes[] = {"masks", "mask", "indices", "index", "idx",
                                           "split", "set",  "is",      "in"};
  std::string key = NormalizeName(name);
  std::erase_if(key, [](char letter) { return std::string_view("_-. ").contains(letter); });
  for (const std::string_view affix : kAffixes) {
    for (const std::string_view word :
         {absl::StripPrefix(key, affix), absl::StripSuffix(key, affix)}) {
      // "invalid" and "is_dev" are ordinary features.
      if (affix.starts_with('i') && affix.size() == 2 && (key == "invalid" || word == "dev"))
        continue;
      if (const std::optional<SplitSet> set = ParseSplitSet(word)) return set;
    }
  }
  return std::nullopt;
}

absl::Status AddGivenSplit(std::span<const std::optional<SplitSet>> set_of_example, Dataset& data) {
  Split split;
  const std::array sets = {&split.train, &split.validation, &split.test};
  int64_t unlabeled_count = 0;
  for (int32_t example = 0; example < std::ssize(set_of_example); ++example) {
    if (!set_of_example[example]) continue;
    if (!data.multi_label() && data.labels[example] == Dataset::kUnlabeled) {
      ++unlabeled_count;
    } else {
      sets[std::to_underlying(*set_of_example[example])]->push_back(example);
    }
  }
  if (split.validation.empty() && !split.test.empty()) {
    SampleValidationSet(data, split);
    AddUniqueNote(
        "The split has no validation set, so a quarter of each training class is drawn for it.",
        data.notes);
  }
  if (split.train.empty() || split.validation.empty() || split.test.empty()) {
    return MalformedInputError("has ", split.train.size(), " training, ", split.validation.size(),
                               " validation and ", split.test.size(),
                               " test examples with a label, and each set needs one");
  }
  if (unlabeled_count > 0 && data.given_splits.empty()) {
    data.notes.push_back(absl::StrCat("The split leaves out ", FormatCount(unlabeled_count, "row"),
                                      " without a label."));
  }
  data.given_splits.push_back(std::move(split));
  return absl::OkStatus();
}

absl::Status AddSplitFromMasks(const SplitMasks& masks, Dataset& data) {
  std::vector<std::optional<SplitSet>> set_of_example(data.examples());
  for (size_t set = 0; set < masks.size(); ++set) {
    for (int32_t example = 0; example < std::ssize(masks[set]); ++example) {
      if (!masks[set][example]) continue;
      if (set_of_example[example]) {
        return MalformedInputError("two masks hold ",
                                   data.task() == TaskKind::kNodes ? "node " : "graph ",
                                   data.example_ids.empty() ? absl::StrCat(example)
                                                            : QuoteText(data.example_ids[example]));
      }
      set_of_example[example] = static_cast<SplitSet>(set);
    }
  }
  const bool has_train_mask = !masks.front().empty();
  if (!has_train_mask || masks.back().empty()) {
    const std::optional rest = has_train_mask ? SplitSet::kTest : SplitSet::kTrain;
    std::ranges::replace(set_of_example, std::optional<SplitSet>(), rest);
    AddUniqueNote(
        absl::StrCat("There is no ", has_train_mask ? "test" : "training",
                     " mask, so that set is every labeled example outside the other masks."),
        data.warnings);
  }
  return AddGivenSplit(set_of_example, data);
}

}  // namespace augbench
