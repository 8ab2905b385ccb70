#include "benchmarks/grid/grid.h"

#include <algorithm>
#include <mutex>
#include <utility>

#include "absl/base/no_destructor.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_split.h"
#include "benchmarks/grid/options.h"
#include "datasets/canonical_split_rule.h"
#include "datasets/catalog.h"
#include "datasets/load.h"
#include "gnn/base/status.h"
#include "gnn/spec/compose.h"

namespace augbench {
namespace {

template <typename T>
void AppendUnique(std::vector<T>& items, T item) {
  if (std::ranges::find(items, item) == items.end()) items.push_back(std::move(item));
}

template <typename Spec>
absl::StatusOr<std::vector<const Spec*>> FindSpecs(std::string_view kind,
                                                   std::span<const std::string> requested,
                                                   std::span<const Spec> registry) {
  std::vector<std::string> names;
  for (const Spec& component : registry) AppendUnique(names, component.description.name);
  std::vector<const Spec*> found;
  for (const std::string& text : requested) {
    ASSIGN_OR_RETURN(const size_t position, FindName(kind, text, names));
    for (const Spec& component : registry) {
      if (component.description.name == names[position]) AppendUnique(found, &component);
    }
  }
  return found;
}

// Finds a method, or composes those that `text` joins with +. A composed method lives as long as
// the process, so that equal ones have one address.
absl::StatusOr<const MethodSpec*> FindMethod(const std::string& text,
                                             std::span<const MethodSpec> methods) {
  std::vector<const MethodSpec*> parts;
  for (const std::string_view part : absl::StrSplit(text, '+')) {
    ASSIGN_OR_RETURN(const auto found, FindSpecs("method", {{std::string(part)}}, methods));
    parts.push_back(found.front());
  }
  if (parts.size() == 1) return parts.front();
  ASSIGN_OR_RETURN(MethodSpec composed, ComposeMethods(parts));
  static std::mutex mutex;
  static absl::NoDestructor<std::map<std::vector<const MethodSpec*>, MethodSpec>> composed_methods;
  const std::scoped_lock lock(mutex);
  std::ranges::sort(parts);
  return &composed_methods->try_emplace(parts, std::move(composed)).first->second;
}

constexpr int64_t kSmokeSeeds = 2;  // the minimum for an interval
constexpr size_t kSmokeValues = 2;  // the minimum for a search
constexpr int64_t kQuickSeeds = 3;
constexpr int64_t kPaperSeeds = 10;
constexpr int64_t kTrialSeeds = 3;

void ApplyOverrides(ResolvedProtocol& base, const Protocol& overrides) {
  base.repeats = overrides.repeats.value_or(base.repeats);
  base.trials.repeats = overrides.trial_repeats.value_or(base.trials.repeats);
  base.trials.split = overrides.trial_split.value_or(base.trials.split);
  for (const auto& [key, value] : overrides.trial_settings) base.trials.settings[key] = value;
  for (const auto& [key, value] : overrides.settings) {
    base.candidates.erase(key);
    base.settings[key] = value;
  }
  for (const auto& [key, values] : overrides.candidates) {
    base.settings.erase(key);
    base.candidates[key] = values;
  }
}

Settings GetSmokeSettings(BatchKind batch_kind) {
  if (batch_kind == BatchKind::kFullGraph) return {{"epochs", 5}};
  if (batch_kind == BatchKind::kGraphs) return {{"epochs", 1}, {"batches", 2}};
  // Validation runs on the full graph, which takes minutes on a large one at the default widths.
  return {{"epochs", 1}, {"batches", 4}, {"hidden", 32}};
}

bool HasFolds(const SplitRule& rule) { return rule.kind == SplitRule::Kind::kFolds; }

SplitRule ExpandStandardRule(const SplitRule& rule, const std::string& dataset) {
  const CatalogEntry* entry = FindInCatalog(dataset);
  return entry == nullptr ? rule : CanonicalizeSplitRule(rule, *entry);
}

void CountFolds(const SplitRule& rule, Repeats& repeats) {
  if (HasFolds(rule))
    repeats.splits = std::min<int64_t>(repeats.splits.value_or(rule.train), rule.train);
}

void ApplySmokePreset(const LoaderSpec& loader, ResolvedProtocol& protocol) {
  const Settings settings =
      JoinSettings(loader.smoke_settings, GetSmokeSettings(loader.batch_kind));
  for (const auto& [key, value] : settings) protocol.trials.settings.erase(key);
  const auto repeats = [](int64_t seeds, const SplitRule& rule) {
    return HasFolds(rule) ? Repeats{.seeds = seeds, .splits = 1} : Repeats{.seeds = seeds};
  };
  ApplyOverrides(protocol, {.repeats = repeats(kSmokeSeeds, protocol.split),
                            .settings = settings,
                            .trial_repeats = repeats(1, protocol.trials.split)});
  for (auto& [key, values] : protocol.candidates)
    values.resize(std::min(values.size(), kSmokeValues));
}

}  // namespace

absl::StatusOr<Preset> ParsePreset(std::string_view text) {
  const std::string names_in_enum_order[] = {"smoke", "quick", "paper"};
  ASSIGN_OR_RETURN(const size_t position, FindName("preset", text, names_in_enum_order));
  return static_cast<Preset>(position);
}

absl::StatusOr<Metric> ParseMetric(std::string_view text) {
  std::vector<std::string> names;
  for (int i = 0; i <= static_cast<int>(Metric::kMicroF1); ++i)
    names.emplace_back(GetMetricName(static_cast<Metric>(i)));
  ASSIGN_OR_RETURN(const size_t position, FindName("metric", text, names));
  return static_cast<Metric>(position);
}

absl::StatusOr<Block> MakeBlock(std::span<const std::string> datasets,
                                std::span<const std::string> models,
                                std::span<const std::string> methods, const Registry& registry) {
  Block block;
  for (const std::string& text : datasets) {
    ASSIGN_OR_RETURN(std::string name, FindDataset(text));
    ASSIGN_OR_RETURN(block.tasks[name], GetTaskKind(name));
    AppendUnique(block.datasets, std::move(name));
  }
  ASSIGN_OR_RETURN(block.models, FindSpecs("model", models, registry.models));
  for (const std::string& text : methods) {
    ASSIGN_OR_RETURN(const MethodSpec* method, FindMethod(text, registry.methods));
    AppendUnique(block.methods, method);
  }
  return block;
}

std::vector<const ModelSpec*> SelectModelsForTask(const Block& block, TaskKind task) {
  std::vector<const ModelSpec*> models;
  for (const ModelSpec* model : block.models) {
    if (models.empty() || models.back()->description.name != model->description.name) {
      models.push_back(model);
    } else if (model->task() == task) {
      models.back() = model;
    }
  }
  return models;
}

absl::StatusOr<std::string> FindDataset(std::string_view text) {
  absl::StatusOr<std::string> name = ResolveDatasetName(text);
  if (name.ok() || text.contains('/')) return name;
  std::vector<std::string> names;
  for (const CatalogEntry& entry : GetCatalog()) names.push_back(entry.name);
  return absl::InvalidArgumentError(absl::StrCat(name.status().message(), "; did you mean '",
                                                 FindNearestName(text, names), "'?"));
}

std::vector<const Description*> ListDescriptions(std::span<const Block> blocks) {
  std::vector<const Description*> descriptions;
  for (const Block& block : blocks) {
    for (const std::string& dataset : block.datasets) {
      for (const ModelSpec* model : SelectModelsForTask(block, block.tasks.at(dataset)))
        AppendUnique(descriptions, &model->description);
    }
    for (const MethodSpec* method : block.methods) AppendUnique(descriptions, &method->description);
  }
  return descriptions;
}

ResolvedProtocol ResolveProtocol(const Grid& grid, const Block& block, const std::string& dataset,
                                 const ModelSpec& model, Preset preset, const Protocol& overrides) {
  const SplitRule split = ExpandStandardRule(block.split, dataset);
  ResolvedProtocol protocol = {
      .split = split,
      .repeats = {.seeds = preset == Preset::kPaper ? kPaperSeeds : kQuickSeeds},
      .trials = {.repeats = {.seeds = kTrialSeeds}, .split = split}};
  ApplyOverrides(protocol, grid.protocols.always);
  ApplyOverrides(protocol, block.protocols.always);
  if (preset == Preset::kSmoke) ApplySmokePreset(model.GetLoader(), protocol);
  for (const auto* by_preset : {&grid.protocols.by_preset, &block.protocols.by_preset}) {
    if (by_preset->contains(preset)) ApplyOverrides(protocol, by_preset->at(preset));
  }
  ApplyOverrides(protocol, overrides);
  protocol.trials.split = ExpandStandardRule(protocol.trials.split, dataset);
  CountFolds(protocol.split, protocol.repeats);
  CountFolds(protocol.trials.split, protocol.trials.repeats);
  return protocol;
}

}  // namespace augbench
