#include "benchmarks/grid/selection.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "absl/algorithm/container.h"
#include "absl/strings/str_cat.h"
#include "benchmarks/grid/grid_loader.h"
#include "benchmarks/grid/method_selection.h"
#include "benchmarks/grid/options.h"
#include "gnn/base/status.h"

namespace augbench {
namespace {

std::string_view GetName(const std::string& dataset) { return dataset; }
std::string_view GetName(const auto* spec) { return spec->description.name; }

template <typename T>
using Axis = std::vector<T> Block::*;

template <typename T>
void FilterBlocks(std::vector<Block>& blocks, Axis<T> axis, const Block& requested) {
  if ((requested.*axis).empty()) return;
  for (Block& block : blocks) {
    std::erase_if(block.*axis,
                  [&](const T& item) { return !absl::c_contains(requested.*axis, item); });
  }
  std::erase_if(blocks, [&](const Block& block) { return (block.*axis).empty(); });
}

template <typename T>
absl::Status CheckPresent(const std::vector<Block>& blocks, Axis<T> axis, const Block& requested) {
  for (const T& item : requested.*axis) {
    const auto has_item = [&](const Block& block) { return absl::c_contains(block.*axis, item); };
    if (std::ranges::none_of(blocks, has_item)) {
      return absl::InvalidArgumentError(
          absl::StrCat("no selected cell has '", GetName(item),
                       "'. Flags narrow a grid; leave the grid out to run other cells"));
    }
  }
  return absl::OkStatus();
}

absl::Status CheckPresent(const std::vector<Block>& blocks, const Block& requested) {
  RETURN_IF_ERROR(CheckPresent(blocks, &Block::datasets, requested));
  RETURN_IF_ERROR(CheckPresent(blocks, &Block::models, requested));
  return CheckPresent(blocks, &Block::methods, requested);
}

void ApplySplit(std::vector<Block>& blocks, const SplitRule& split) {
  if (std::ranges::count(blocks, split, &Block::split) > 0) {
    std::erase_if(blocks, [&](const Block& block) { return block.split != split; });
  }
  for (Block& block : blocks) block.split = split;
}

absl::StatusOr<Grid> MakeGridFromFlags(RunSelection flags, const MethodSelection& methods,
                                       const Registry& registry) {
  if (flags.datasets.empty()) {
    return absl::InvalidArgumentError(
        "name a grid, such as quickstart, or give --dataset; `augbench list` shows both");
  }
  if (flags.models.empty()) flags.models = {"gcn"};
  flags.methods = flags.methods.empty() ? std::vector<std::string>{"vanilla"} : methods.names;
  ASSIGN_OR_RETURN(Block block, MakeBlock(flags.datasets, flags.models, flags.methods, registry));
  block.methods.insert_range(block.methods.begin(), methods.implied);
  Grid grid;
  grid.blocks.push_back(std::move(block));
  return grid;
}

absl::StatusOr<Protocol> ParseOverrides(const RunSelection& selection, const Grid& grid) {
  Protocol overrides;
  if (selection.seeds.has_value()) {
    if (*selection.seeds < 1 || *selection.seeds > kMaxGridRuns) {
      return absl::InvalidArgumentError(absl::StrCat("--seeds must be from 1 to ", kMaxGridRuns));
    }
    overrides.repeats = Repeats{.seeds = *selection.seeds, .splits = selection.splits};
  }
  absl::StatusOr<Settings> settings = ParseAssignments(selection.set);
  RETURN_IF_ERROR(AnnotateStatus("--set", settings.status()));
  RETURN_IF_ERROR(AnnotateStatus("--set", CheckSettings(*settings, ListDescriptions(grid.blocks))));
  overrides.settings = *std::move(settings);
  return overrides;
}

// `baseline` is the cell without augmentation. `data` is null if it is not loaded.
bool IsCompatible(const MethodSpec& method, ExperimentConfig baseline, const Dataset* data) {
  const ModelSpec& model = *baseline.model;
  const absl::Status status = data == nullptr
                                  ? CheckCompatible(model, method, baseline.model_settings)
                                  : CheckCompatible(model, method, baseline.model_settings, *data);
  baseline.method = &method;
  return status.ok() && ResolveCell({}, baseline).ok();
}

// Splits the grid's only block into one per dataset and model, each without its incompatible
// optional methods.
absl::Status RemoveIncompatibleMethods(const RunSelection& selection, Preset preset,
                                       const MethodSelection& methods, const Registry& registry,
                                       const DatasetLoader& load, Grid& grid) {
  ASSIGN_OR_RETURN(const Protocol overrides, ParseOverrides(selection, grid));
  ASSIGN_OR_RETURN(const Block vanilla, MakeBlock({}, {}, {{std::string("vanilla")}}, registry));
  const Block original = grid.blocks.front();
  grid.blocks.front().methods = vanilla.methods;
  ASSIGN_OR_RETURN(const std::vector<ExperimentConfig> baselines,
                   ExpandGrid(grid, preset, overrides));
  grid.blocks.clear();
  for (const std::string& dataset : original.datasets) {
    // Planning reports a dataset that fails to load, or that the model cannot train on.
    const absl::StatusOr<Dataset> data = load ? load(dataset) : absl::StatusOr<Dataset>();
    for (const ExperimentConfig& baseline : baselines) {
      if (baseline.dataset != dataset) continue;
      Block& block = grid.blocks.emplace_back(original);
      block.datasets = {dataset};
      block.models = {baseline.model};
      std::erase_if(block.methods, [&](const MethodSpec* method) {
        return method != baseline.method && methods.IsOptional(*method) &&
               !IsCompatible(*method, baseline, data.ok() ? &*data : nullptr);
      });
    }
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<std::vector<ExperimentConfig>> SelectCells(const RunSelection& selection,
                                                          const Registry& registry,
                                                          const DatasetLoader& load) {
  ASSIGN_OR_RETURN(const Preset preset, ParsePreset(selection.preset));
  ASSIGN_OR_RETURN(const MethodSelection methods,
                   ParseMethodSelection(selection.methods, registry));
  ASSIGN_OR_RETURN(Grid grid, selection.grid.has_value()
                                  ? LoadGrid(*selection.grid, registry)
                                  : MakeGridFromFlags(selection, methods, registry));
  ASSIGN_OR_RETURN(const Block requested,
                   MakeBlock(selection.datasets, selection.models, methods.names, registry));
  // Check before filtering too, so that the error names the entry that the grid lacks.
  RETURN_IF_ERROR(CheckPresent(grid.blocks, requested));
  FilterBlocks(grid.blocks, &Block::datasets, requested);
  FilterBlocks(grid.blocks, &Block::models, requested);
  if (!methods.has_all) FilterBlocks(grid.blocks, &Block::methods, requested);
  if (selection.split.has_value()) {
    ASSIGN_OR_RETURN(const SplitRule split, ParseSplitRule(*selection.split));
    ApplySplit(grid.blocks, split);
  }
  RETURN_IF_ERROR(CheckPresent(grid.blocks, requested));

  if (selection.metric.has_value()) {
    ASSIGN_OR_RETURN(const Metric metric, ParseMetric(*selection.metric));
    for (Block& block : grid.blocks) block.metric = metric;
  }

  if (methods.has_all && !selection.grid.has_value())
    RETURN_IF_ERROR(RemoveIncompatibleMethods(selection, preset, methods, registry, load, grid));

  ASSIGN_OR_RETURN(const Protocol overrides, ParseOverrides(selection, grid));
  return ExpandGrid(grid, preset, overrides);
}

}  // namespace augbench
