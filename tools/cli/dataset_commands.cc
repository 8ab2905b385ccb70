#include "tools/cli/dataset_commands.h"

#include <iostream>
#include <memory>

#include "absl/strings/str_cat.h"
#include "benchmarks/interop/split_export.h"
#include "benchmarks/text/formatting.h"
#include "datasets/io/text.h"
#include "datasets/split.h"
#include "gnn/base/status.h"
#include "tools/cli/console.h"
#include "tools/cli/read_arguments.h"

namespace augbench {
namespace {

constexpr int64_t kMaxSeeds = 1000;

absl::StatusOr<ExitCode> ExecuteFetch(const RunSelection& selection) {
  ASSIGN_OR_RETURN(const auto paths, BenchmarkClient().FetchDatasets(selection, PrintDownload));
  ExitCode code = ExitCode::kOk;
  for (const auto& [dataset, path] : paths) {
    if (path.ok()) {
      std::cout << dataset << ": " << (path->empty() ? "built in" : path->string()) << '\n';
    } else {
      PrintError(path.status().message());
      code = ExitCode::kBadInput;
    }
  }
  return code;
}

struct SplitsFlags {
  ClientOptions client;
  std::optional<std::string> dataset;
  std::string split = "standard";
  int64_t seeds = 10;
  std::string out = "augbench-splits";
  bool exact_ids = false;
};

absl::StatusOr<ExitCode> ExecuteSplits(const SplitsFlags& flags) {
  if (!flags.dataset) return absl::InvalidArgumentError("name a dataset (see --help)");
  ASSIGN_OR_RETURN(const SplitRule rule, ParseSplitRule(flags.split));
  ASSIGN_OR_RETURN(const Dataset data,
                   BenchmarkClient(flags.client).LoadDataset(*flags.dataset, PrintDownload));
  ASSIGN_OR_RETURN(const int64_t run_count,
                   ExportSplits(data, rule, flags.seeds, flags.out, flags.exact_ids));
  WarnOfFormulas(flags.out + "/examples.csv", data.example_ids, data.class_names, flags.exact_ids);
  for (const std::string& warning : data.warnings) std::cerr << SanitizeLine(warning) << '\n';
  for (const std::string& note : ListSplitNotes(data, rule))
    std::cerr << SanitizeLine(note) << '\n';
  std::cout << SanitizeLine(absl::StrCat("Wrote ", data.name, " and the splits of ",
                                         FormatCount(run_count, "run"), " to ", flags.out))
            << '\n';
  return ExitCode::kOk;
}

}  // namespace

Command MakeFetchCommand() {
  const auto selection = std::make_shared<RunSelection>();
  return {"fetch", "Download the datasets of a grid", MakeDataArguments(*selection),
          [selection] { return ExecuteFetch(*selection); }};
}

Command MakeSplitsCommand() {
  const auto flags = std::make_shared<SplitsFlags>();
  return {"splits", "Write a dataset, its exact splits and their hashes for another framework",
          AppendReadArguments(
              {{"DATA", &flags->dataset, "", "A name or a path"},
               {"--dataset", &flags->dataset, "NAME", "The same"},
               {"--split", &flags->split, "RULE", "As for run, or holdout for the splits of tune"},
               {.name = "--seeds",
                .value = &flags->seeds,
                .form = "N",
                .help = "As for run, or the reruns of tune",
                .max = kMaxSeeds},
               MakeExactIdsArgument(flags->exact_ids),
               {"--out", &flags->out, "DIR", "The directory to write"}},
              flags->client.read_options),
          [flags] { return ExecuteSplits(*flags); }};
}

}  // namespace augbench
