#include "tools/cli/list_command.h"

#include <iostream>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_cat.h"
#include "benchmarks/grid/grid.h"
#include "benchmarks/grid/grid_loader.h"
#include "benchmarks/grid/options.h"
#include "benchmarks/store/serialization.h"
#include "benchmarks/text/formatting.h"
#include "datasets/catalog.h"
#include "datasets/load.h"
#include "gnn/base/status.h"
#include "reports/tables/text_table.h"

namespace augbench {
namespace {

// Returns the description's further defaults, from lowest to highest, each with where it applies:
// "For the model", "On cora" or "On gcn/cora".
std::vector<std::pair<std::string, std::string>> ListExtraDefaults(const Description& description) {
  std::vector<std::pair<std::string, std::string>> extra_defaults;
  const auto add = [&](const std::string& scope, const Settings& settings) {
    if (!settings.empty()) extra_defaults.emplace_back(scope, FormatChangedSettings(settings, {}));
  };
  add("For the model", description.overrides);
  for (const auto* table : {&description.by_dataset, &description.by_model_and_dataset}) {
    for (const auto& [scope, settings] : *table) add("On " + scope, settings);
  }
  return extra_defaults;
}

// Returns the suffix of a model's name in a heading, since two models may share a name.
std::string_view GetTaskQualifier(const ModelSpec& model) {
  return model.task() == TaskKind::kGraphs ? " (for sets of graphs)" : "";
}

std::string RenderSection(const Description& description, std::string_view qualifier = "") {
  std::string text = absl::StrCat("\n### `", description.name, "`", qualifier, "\n\n",
                                  EscapeMarkdown(description.summary), "\n");
  if (!description.options.empty())
    text += "\n| Option | Default | Range | Meaning |\n|---|---|---|---|\n";
  for (const Option& option : description.options) {
    absl::StrAppend(&text, "| `", option.name, "` | ",
                    EscapeMarkdown(FormatSetting(option.default_value)), " | ",
                    EscapeMarkdown(FormatValidValues(option)), " | ", EscapeMarkdown(option.help),
                    " |\n");
  }
  const auto extra_defaults = ListExtraDefaults(description);
  if (!extra_defaults.empty()) text += "\n| Where | Defaults |\n|---|---|\n";
  for (const auto& [scope, settings] : extra_defaults)
    absl::StrAppend(&text, "| ", scope, " | `", settings, "` |\n");
  return text;
}

// Returns the text of docs/options.md.
std::string RenderOptionsPage(const Registry& registry) {
  std::string page =
      "# Options\n\n"
      "Generated from the registry by `augbench list --markdown > docs/options.md`.\n"
      "[methods.md](methods.md) describes the models and methods, and\n"
      "[usage.md](usage.md#settings) says which value wins when several apply.\n\n## Models\n";
  for (const ModelSpec& model : registry.models)
    page += RenderSection(model.description, GetTaskQualifier(model));
  page += "\n## Methods\n";
  for (const MethodSpec& method : registry.methods) page += RenderSection(method.description);
  return page;
}

struct ListOptions {
  bool markdown = false;
};

// An empty first column indents a table.
void PrintDatasets() {
  TextRows rows;
  for (const CatalogEntry& entry : GetCatalog()) {
    const char* presence = IsDatasetAvailable(entry.name) ? "present" : "not downloaded";
    rows.push_back({"", entry.name, entry.generated() ? "built in" : presence,
                    entry.task() == TaskKind::kGraphs ? absl::StrCat(entry.counts.graphs, " graphs")
                                                      : absl::StrCat(entry.counts.nodes, " nodes"),
                    entry.description});
  }
  std::cout << "Datasets\n" << AlignColumns(rows);
}

absl::Status PrintGrids(const Registry& registry) {
  TextRows rows;
  for (const std::string& name : ListBuiltInGrids()) {
    ASSIGN_OR_RETURN(const Grid grid, LoadGrid(name, registry));
    rows.push_back({"", name, grid.about});
  }
  std::cout << "\nGrids\n" << AlignColumns(rows);
  return absl::OkStatus();
}

void PrintDescription(std::string_view kind, const Description& description,
                      std::string_view qualifier = "") {
  std::cout << '\n'
            << kind << ' ' << description.name << qualifier << ": " << description.summary << '\n';
  TextRows rows;
  for (const Option& option : description.options) {
    rows.push_back({"", absl::StrCat(option.name, "=", FormatSetting(option.default_value)),
                    absl::StrCat(option.help, " (", FormatValidValues(option), ")")});
  }
  std::cout << AlignColumns(rows);
  for (const auto& [scope, settings] : ListExtraDefaults(description)) {
    std::cout << "  " << scope << ": " << settings << '\n';
  }
}

absl::StatusOr<ExitCode> ExecuteList(const ListOptions& command, const Registry& registry) {
  if (command.markdown) {
    std::cout << RenderOptionsPage(registry);
    return ExitCode::kOk;
  }
  PrintDatasets();
  RETURN_IF_ERROR(PrintGrids(registry));
  for (const ModelSpec& model : registry.models)
    PrintDescription("Model", model.description, GetTaskQualifier(model));
  for (const MethodSpec& method : registry.methods) PrintDescription("Method", method.description);
  return ExitCode::kOk;
}

}  // namespace

Command MakeListCommand() {
  const auto options = std::make_shared<ListOptions>();
  return {"list",
          "Show the datasets, grids, models and methods",
          {{"--markdown", &options->markdown, "", "Print only the options, as docs/options.md"}},
          [options] { return ExecuteList(*options, BenchmarkClient().registry()); }};
}

}  // namespace augbench
