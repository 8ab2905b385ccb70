#include "datasets/custom/class_labels.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <optional>
#include <tuple>
#include <utility>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/strings/ascii.h"
#include "absl/strings/strip.h"
#include "datasets/errors.h"
#include "datasets/formats/labels.h"
#include "datasets/io/text.h"
#include "datasets/io/values.h"

namespace augbench {
namespace {

struct LabelClass {
  std::string name;
  std::optional<double> value;
  int32_t index = 0;  // in order of first appearance
  int32_t first_example = 0;
  int32_t size = 0;
};

std::optional<double> ParseFiniteNumber(std::string_view text) {
  const std::optional<double> number = ParseNumber(text);
  return number && std::isfinite(*number) ? number : std::nullopt;
}

// Equal for the spellings of one number. Leading zeros mark a code, and long integers would be
// rounded, so those keep their digits.
std::string MakeClassKey(std::string_view label) {
  const std::string text = NormalizeInteger(label);
  const std::optional<double> number = ParseFiniteNumber(text);
  const bool is_code = text.size() > 1 && text[0] == '0' && absl::ascii_isdigit(text[1]);
  return number && !is_code && std::abs(*number) < 0x1p53 ? FormatReal(*number)
                                                          : NormalizeUnicode(text);
}

// Sets data.labels to each example's LabelClass::index.
std::vector<LabelClass> CollectClasses(const LabelSource& source, Dataset& data) {
  std::vector<LabelClass> classes;
  absl::flat_hash_map<std::string, int32_t> index_of_text;
  absl::flat_hash_map<std::string, int32_t> index_of_key;
  data.labels.resize(source.example_count);
  for (int32_t example = 0; example < source.example_count; ++example) {
    const auto [entry, is_new_text] = index_of_text.try_emplace(source.get_label(example));
    if (is_new_text) {
      const std::string name = NormalizeUnicode(entry->first);
      const auto next_index = static_cast<int32_t>(classes.size());
      entry->second =
          index_of_key.try_emplace(source.verbatim ? name : MakeClassKey(name), next_index)
              .first->second;
      if (entry->second == next_index) {
        classes.push_back({name, ParseFiniteNumber(NormalizeInteger(name)), next_index, example});
      }
      // The shortest spelling, so that the name does not depend on the order of the rows.
      std::string& known = classes[entry->second].name;
      if (std::pair(name.size(), name) < std::pair(known.size(), known)) known = name;
    }
    ++classes[data.labels[example] = entry->second].size;
  }
  return classes;
}

absl::Status RemoveUnlabeled(const LabelSource& source, std::span<const std::string> unlabeled,
                             std::vector<LabelClass>& classes) {
  std::vector<std::string> names;
  names.reserve(classes.size());
  for (const LabelClass& label : classes) names.push_back(label.name);
  const auto make_key = source.verbatim ? NormalizeUnicode : MakeClassKey;
  for (const std::string& text : unlabeled) {
    const auto found =
        std::ranges::find(names, make_key(absl::StripAsciiWhitespace(text)), make_key);
    if (found == names.end()) {
      if (source.is_for_inference) continue;
      return MalformedInputError(source.location, ": has no label ", QuoteText(text),
                                 " for --unlabelled; it has ", FormatList(names));
    }
    classes[found - names.begin()].name.clear();
  }
  std::erase_if(classes, [](const LabelClass& label) { return label.name.empty(); });
  return absl::OkStatus();
}

// `classes` are sorted, with those that are not numbers first.
absl::Status CheckNotContinuous(const LabelSource& source, std::span<const LabelClass> classes) {
  constexpr int64_t kMinValueCount = 21;
  constexpr int64_t kMinMeanClassSize = 10;
  const auto first_number = std::ranges::find_if(
      classes, [](const LabelClass& label) { return label.value.has_value(); });
  classes = classes.subspan(first_number - classes.begin());
  const int64_t value_count = std::ssize(classes);
  if (value_count < kMinValueCount) return absl::OkStatus();
  int64_t example_count = 0;
  bool has_fraction = false;
  for (const LabelClass& label : classes) {
    example_count += label.size;
    has_fraction |= *label.value != std::trunc(*label.value);
  }
  // Class numbers are consecutive, so small classes are plausible in that case.
  const bool consecutive =
      *classes.back().value - *classes.front().value < static_cast<double>(value_count);
  if (!has_fraction && example_count >= (consecutive ? 2 : kMinMeanClassSize) * value_count) {
    return absl::OkStatus();
  }
  return MalformedInputError(
      source.location, ": the labels look continuous, with ", value_count,
      " distinct numbers from ", classes.front().name, " to ", classes.back().name, " in ",
      example_count,
      " examples. Only classification is supported: bin them into classes or, if each "
      "is a class, give --categorical ",
      QuoteText(source.column));
}

// Detects a negative number among non-negative ones, or an outlier such as 999.
bool IsSentinelNumber(const LabelSource& source, std::span<const LabelClass> classes,
                      size_t index) {
  constexpr double kMaxSignedClass = 8;
  constexpr double kHighSentinels[] = {99, 255, 999, 9999, 65535, 99999, 999999, 2147483647};
  if (classes.size() < 3 || !classes[index].value) return false;
  const double value = *classes[index].value;
  if (value >= 0) {
    return index == classes.size() - 1 && std::ranges::contains(kHighSentinels, value) &&
           5 * classes[index - 1].value.value_or(0) < value;
  }
  if (source.signed_classes && value >= -kMaxSignedClass) return false;
  const bool is_lowest = index == 0 || !classes[index - 1].value;
  const double next = index + 1 < classes.size() ? *classes[index + 1].value : 0;
  return value == -1 || (is_lowest && (next >= 0 || value < 5 * next - kMaxSignedClass));
}

absl::Status CheckNoSentinel(const LabelSource& source, std::span<const LabelClass> classes) {
  constexpr std::string_view kWords[] = {"none",      "unknown", "unlabelled",
                                         "unlabeled", "missing", "?"};
  for (size_t index = 0; index < classes.size(); ++index) {
    const LabelClass& label = classes[index];
    const std::string key = NormalizeName(label.name);
    // If there are two classes, "-" is the negative class.
    if (IsMissing(key) || std::ranges::contains(kWords, key) ||
        (key == "-" && classes.size() > 2) || IsSentinelNumber(source, classes, index)) {
      return MalformedInputError(
          source.locate(label.first_example), ": ", QuoteText(label.name),
          " may mean no label. If so, give --unlabelled=", QuoteText(label.name),
          "; if it is a class, give --categorical ", QuoteText(source.column));
    }
  }
  return absl::OkStatus();
}

// Labels are any text, so "a" and "A" may be two classes; but a single "A" is a typo.
absl::Status CheckSimilarNames(const LabelSource& source, std::span<const LabelClass> classes,
                               Dataset& data) {
  std::map<std::string, const LabelClass*> class_of_key;
  for (const LabelClass& label : classes) {
    const auto [similar, is_new] = class_of_key.try_emplace(
        NormalizeName(MakeClassKey(absl::StripSuffix(label.name, "."))), &label);
    if (is_new) continue;
    const auto [rare, common] =
        std::ranges::minmax({similar->second, &label}, {}, &LabelClass::size);
    if (!source.verbatim && rare->size == 1 && common->size > 1) {
      return MalformedInputError(source.locate(rare->first_example), ": ", QuoteText(rare->name),
                                 " occurs once and looks like the class ", QuoteText(common->name),
                                 "; use one spelling");
    }
    data.warnings.push_back(absl::StrCat("The labels ", QuoteText(similar->second->name), " and ",
                                         QuoteText(label.name),
                                         " look alike, but are two classes."));
  }
  return absl::OkStatus();
}

absl::Status CheckClasses(const LabelSource& source, std::span<const LabelClass> classes,
                          Dataset& data) {
  if (!source.verbatim) RETURN_IF_ERROR(CheckNotContinuous(source, classes));
  if (classes.size() < 2 || std::ssize(classes) > kMaxClasses) {
    return MalformedInputError(source.location, ": has ",
                               FormatCount(std::ssize(classes), "distinct label"),
                               "; classification takes 2 to ", kMaxClasses);
  }
  if (!source.verbatim) RETURN_IF_ERROR(CheckNoSentinel(source, classes));
  return CheckSimilarNames(source, classes, data);
}

}  // namespace

absl::Status SetLabels(const LabelSource& source, std::span<const std::string> unlabeled,
                       Dataset& data) {
  std::vector<LabelClass> classes = CollectClasses(source, data);
  std::vector<int32_t> label_of_index(classes.size(), Dataset::kUnlabeled);
  RETURN_IF_ERROR(RemoveUnlabeled(source, unlabeled, classes));
  std::ranges::sort(classes, {},
                    [](const LabelClass& label) { return std::tie(label.value, label.name); });
  if (!source.is_for_inference) RETURN_IF_ERROR(CheckClasses(source, classes, data));

  data.classes = 0;
  data.class_names.clear();
  for (LabelClass& label : classes) {
    label_of_index[label.index] = data.classes++;
    data.class_names.push_back(std::move(label.name));
  }
  for (int32_t& label : data.labels) label = label_of_index[label];
  return absl::OkStatus();
}

}  // namespace augbench
