#include "tools/cli/store_commands.h"

#include <iostream>
#include <memory>

#include "absl/strings/str_cat.h"
#include "benchmarks/text/formatting.h"
#include "datasets/io/text.h"
#include "gnn/base/status.h"
#include "reports/plots/paper_figures.h"
#include "reports/report.h"
#include "tools/cli/console.h"
#include "tools/cli/read_arguments.h"

namespace augbench {
namespace {

std::vector<Argument> AppendFilterArguments(std::vector<Argument> arguments, RunFilter& filter) {
  arguments.insert(arguments.end(), {{"--dataset", &filter.datasets, "A,B",
                                      "Only these datasets, by name, path or short name"},
                                     {"--model", &filter.models, "A,B", "Only these models"},
                                     {"--method", &filter.methods, "A,B", "Only these methods"}});
  return arguments;
}

struct CheckFlags {
  ClientOptions client;
  std::string baseline;
  GateThresholds thresholds;
  bool update = false;
};

absl::StatusOr<ExitCode> ExecuteCheck(const CheckFlags& flags) {
  const BenchmarkClient client(flags.client);
  if (flags.update) {
    ASSIGN_OR_RETURN(const size_t cell_count, client.UpdateBaseline(flags.baseline));
    std::cout << "Cells recorded: " << cell_count << ". Baseline: " << flags.baseline << '\n';
    return ExitCode::kOk;
  }
  ASSIGN_OR_RETURN(const GateResult result, client.CheckBaseline(flags.baseline, flags.thresholds));
  std::cout << result.text;
  return result.passed ? ExitCode::kOk : ExitCode::kFailed;
}

struct MergeFlags {
  ClientOptions client;
  std::vector<std::string> sources;
};

absl::StatusOr<ExitCode> ExecuteMerge(const MergeFlags& flags) {
  ASSIGN_OR_RETURN(const auto results, BenchmarkClient(flags.client).MergeRuns(flags.sources));
  ExitCode code = ExitCode::kOk;
  for (size_t i = 0; i < results.size(); ++i) {
    const absl::StatusOr<MergeCounts>& counts = results[i];
    if (!counts.ok()) {
      PrintError(counts.status().message());
      code = ExitCode::kBadInput;
      continue;
    }
    std::cout << SanitizeLine(flags.sources[i]) << ": " << counts->added << " added, "
              << counts->known << " already there";
    if (counts->differing > 0) {
      std::cout
          << ", " << counts->differing
          << " with different results from another build or kind of hardware (kept the first)";
    }
    std::cout << '\n';
  }
  return code;
}

struct ImportFlags {
  ClientOptions client;
  ImportRequest request;
  bool print_keys = false;
};

absl::StatusOr<ExitCode> ExecuteImport(const ImportFlags& flags) {
  ASSIGN_OR_RETURN(const ImportCounts counts,
                   BenchmarkClient(flags.client).ImportScores(flags.request, PrintDownload));
  if (flags.print_keys) {
    for (const std::string& key : counts.keys) std::cout << key << '\n';
    return ExitCode::kOk;
  }
  std::cout << SanitizeLine(absl::StrCat("Imported ", FormatCount(counts.added, "run"), " into ",
                                         flags.client.store_path));
  if (flags.request.replace) {
    std::cout << "; replaced " << counts.replaced << '\n';
  } else {
    std::cout << "; it already held " << counts.already_stored << '\n';
  }
  return ExitCode::kOk;
}

}  // namespace

absl::Status WriteReportAndPrintPath(const BenchmarkClient& client, const ReportOptions& options) {
  ASSIGN_OR_RETURN(const Store store, Store::OpenForReading(client.options().store_path));
  ASSIGN_OR_RETURN(ReportContext context, MakeReportContext(client.registry()));
  context.against = options.against;
  PaperFigures appendix;
  if (options.paper_figures) {
    std::cerr << "Making the diagnostic runs for the papers' figures\n";
    ASSIGN_OR_RETURN(const DiagnosticResults diagnostics, client.RunDiagnostics(PrintDownload));
    appendix = DrawPaperFigures(diagnostics);
    for (const std::string& figure : appendix.skipped) PrintError("skipped " + figure);
  }
  const std::filesystem::path directory = options.directory;
  RETURN_IF_ERROR(WriteReport(store, context, directory, appendix.page, options.filter));
  std::cout << "Report: " << (directory / "README.md").string() << '\n';
  return absl::OkStatus();
}

Command MakeReportCommand() {
  const auto client = std::make_shared<ClientOptions>();
  const auto report = std::make_shared<ReportOptions>();
  return {
      "report", "Write answers, tables and figures from a store",
      AppendFilterArguments({MakeStoreArgument(client->store_path),
                             {"--out", &report->directory, "DIR", "The report's directory"},
                             {"--against", &report->against, "METHOD",
                              "The method that the others are compared with"},
                             {"--paper-figures", &report->paper_figures, "", kPaperFiguresHelp}},
                            report->filter),
      [client, report]() -> absl::StatusOr<ExitCode> {
        RETURN_IF_ERROR(WriteReportAndPrintPath(BenchmarkClient(*client), *report));
        return ExitCode::kOk;
      }};
}

Command MakeExportCommand() {
  const auto client = std::make_shared<ClientOptions>();
  const auto format = std::make_shared<std::string>("csv");
  const auto filter = std::make_shared<RunFilter>();
  return {"export", "Print one row per run",
          AppendFilterArguments(
              {MakeStoreArgument(client->store_path),
               {.name = "--format",
                .value = format.get(),
                .form = "NAME",
                .help = "csv; jsonl, which is lossless; or brief, which is jsonl without curves",
                .choices = {"csv", "jsonl", "brief"}}},
              *filter),
          [client, format, filter]() -> absl::StatusOr<ExitCode> {
            using enum ExportFormat;
            const std::map<std::string, ExportFormat> formats = {
                {"csv", kCsv}, {"jsonl", kJsonl}, {"brief", kBrief}};
            RETURN_IF_ERROR(
                BenchmarkClient(*client).ExportRuns(formats.at(*format), std::cout, *filter));
            return ExitCode::kOk;
          }};
}

Command MakeCheckCommand() {
  const auto flags = std::make_shared<CheckFlags>();
  return {"check",
          "Compare the latest run with a baseline; exit 1 on a regression",
          {MakeStoreArgument(flags->client.store_path),
           {.name = "--baseline",
            .value = &flags->baseline,
            .form = "FILE",
            .help = "The scores to compare with",
            .required = true},
           {"--tolerance", &flags->thresholds.tolerance, "POINTS", "The drop that always passes"},
           {"--resolution", &flags->thresholds.resolution, "POINTS",
            "The drop that the gate must detect; a larger one fails despite noise"},
           {"--update", &flags->update, "", "Write the latest run's scores as the baseline"}},
          [flags] { return ExecuteCheck(*flags); }};
}

Command MakeMergeCommand() {
  const auto flags = std::make_shared<MergeFlags>();
  return {.name = "merge",
          .help = "Add the runs of other stores, or of their jsonl exports, to a store",
          .arguments = {{.name = "OTHER",
                         .value = &flags->sources,
                         .help = "Stores or jsonl exports",
                         .required = true},
                        MakeStoreArgument(flags->client.store_path),
                        MakeExclusiveArgument(flags->client.exclusive_store)},
          .execute = [flags] { return ExecuteMerge(*flags); },
          .resumable_store = &flags->client.store_path};
}

Command MakeImportCommand() {
  const auto flags = std::make_shared<ImportFlags>();
  return {"import", "Store the scores that another framework got on the output of `splits`",
          AppendReadArguments({{.name = "FILE",
                                .value = &flags->request.file,
                                .help = "A CSV file with a row for each run",
                                .required = true},
                               {"--dataset", &flags->request.dataset, "NAME",
                                "A name or a path, in place of the column"},
                               {"--source", &flags->request.source, "NAME",
                                "A label for the program that made the runs"},
                               {"--metric", &flags->request.metrics, "A,B",
                                "Metrics to accept besides the one that `splits` wrote"},
                               {"--replace", &flags->request.replace, "",
                                "Overwrite the stored runs that the file has too"},
                               {"--print-keys", &flags->print_keys, "",
                                "Print the key of each run, in place of the counts"},
                               MakeStoreArgument(flags->client.store_path)},
                              flags->client.read_options),
          [flags] { return ExecuteImport(*flags); }};
}

}  // namespace augbench
