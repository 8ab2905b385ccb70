#include "tools/cli/command.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_cat.h"
#include "benchmarks/grid/options.h"

namespace augbench {
namespace {

void AppendArgument(const std::string& name, bool value, std::vector<std::string>& words) {
  if (value) words.push_back(name);
}

void AppendArgument(const std::string& name, const auto& value, std::vector<std::string>& words) {
  if (absl::StrCat(value).empty()) return;  // the flag was not given
  if (name.starts_with("-")) words.push_back(name);
  words.push_back(absl::StrCat(value));
}

template <typename T>
void AppendArgument(const std::string& name, const std::optional<T>& value,
                    std::vector<std::string>& words) {
  if (value.has_value()) AppendArgument(name, *value, words);
}

void AppendArgument(const std::string& name, const std::vector<std::string>& values,
                    std::vector<std::string>& words) {
  for (const std::string& value : values) AppendArgument(name, value, words);
}

}  // namespace

Argument MakeStoreArgument(std::string& db) { return {"--db", &db, "FILE", "The store of runs"}; }

Argument MakeExclusiveArgument(bool& exclusive) {
  return {"--exclusive-db", &exclusive, "",
          "Lock other processes out of the store, as is automatic on a network file system"};
}

Argument MakeExactIdsArgument(bool& exact_ids) {
  return {"--exact-ids", &exact_ids, "",
          "Write ids and labels unescaped, even those that a spreadsheet would run as formulas"};
}

Argument MakeJobsArgument(std::optional<int>& jobs) {
  constexpr int kMaxJobs = 4096;
  return {.name = "--jobs",
          .value = &jobs,
          .form = "N",
          .help = "Cores to use; by default all that the process may",
          .max = kMaxJobs};
}

Argument MakeMemoryArgument(std::optional<std::string>& memory) {
  return {"--memory", &memory, "SIZE",
          "Memory to use, as in 6GB; by default all that is available"};
}

Argument MakeDeviceArgument(std::string& device) {
  return {.name = "--device",
          .value = &device,
          .form = "KIND",
          .help = "cpu or cuda",
          .choices = {"cpu", "cuda"}};
}

Argument MakeMetricArgument(std::optional<std::string>& metric) {
  return {"--metric", &metric, "NAME",
          "accuracy, balanced_accuracy, macro_f1, roc_auc, average_precision or micro_f1; by "
          "default one that suits the data"};
}

std::vector<Argument> MakeDataArguments(RunSelection& selection) {
  return {{"GRID", &selection.grid, "", "A built-in grid or a JSON file; flags narrow it"},
          {"--dataset", &selection.datasets, "A,B", "Datasets, by name or path"}};
}

std::vector<Argument> MakeSelectionArguments(RunSelection& selection, std::vector<Argument> more) {
  std::vector<Argument> arguments = MakeDataArguments(selection);
  arguments.insert(
      arguments.end(),
      {{"--model", &selection.models, "A,B", "Models; gcn if there is no grid"},
       {"--method", &selection.methods, "A,B",
        "Methods, or all that fit; vanilla if there is no grid"},
       {.name = "--seeds",
        .value = &selection.seeds,
        .form = "N",
        .help = "Run seeds 0 to N-1",
        .max = kMaxGridRuns},
       {.name = "--splits",
        .value = &selection.splits,
        .form = "N",
        .help = "Run every seed on each of N random splits, or on the first N folds",
        .max = kMaxGridRuns,
        .needs = "--seeds"},
       {"--split", &selection.split, "RULE",
        "standard, 60/20/20 and the like, per_class:K, cv:K or labelled:PERCENT"},
       MakeMetricArgument(selection.metric),
       {"--set", &selection.set, "KEY=VALUE", "Settings; `augbench list` shows the keys"},
       {"--preset", &selection.preset, "NAME", "smoke, quick or paper"}});
  for (Argument& argument : more) arguments.push_back(std::move(argument));
  return arguments;
}

absl::Status ParseMemory(const std::optional<std::string>& memory, ClientOptions& options) {
  if (!memory) return absl::OkStatus();
  const std::map<std::string, double> units = {
      {"", 1e9}, {"g", 1e9}, {"gb", 1e9}, {"m", 1e6}, {"mb", 1e6}};
  const size_t end = std::min(memory->find_first_not_of(" .0123456789"), memory->size());
  const auto unit = units.find(CanonicalizeName(memory->substr(end)));
  double number = 0;
  if (!absl::SimpleAtod(memory->substr(0, end), &number) || number <= 0 || unit == units.end()) {
    return absl::InvalidArgumentError(
        absl::StrCat("--memory: expected a size such as 6GB or 500MB, not '", *memory, "'"));
  }
  options.memory_bytes = number * unit->second;
  return absl::OkStatus();
}

std::vector<std::string> SerializeArguments(std::span<const Argument> arguments) {
  std::vector<std::string> words;
  for (const Argument& argument : arguments) {
    std::visit([&](const auto* value) { AppendArgument(argument.name, *value, words); },
               argument.value);
  }
  return words;
}

}  // namespace augbench
