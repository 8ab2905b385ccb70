#include "tools/cli/run_commands.h"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <functional>
#include <iostream>
#include <map>
#include <memory>

#include "absl/cleanup/cleanup.h"
#include "absl/strings/str_cat.h"
#include "benchmarks/grid/grid_loader.h"
#include "benchmarks/runner/memory.h"
#include "benchmarks/store/serialization.h"
#include "benchmarks/text/formatting.h"
#include "gnn/base/file.h"
#include "gnn/base/status.h"
#include "reports/tables/result_table.h"
#include "tools/cli/console.h"
#include "tools/cli/read_arguments.h"
#include "tools/cli/store_commands.h"
#include "tools/slurm/submission.h"

namespace augbench {
namespace {

namespace fs = std::filesystem;

// A key depends on the data and on the chosen candidate.
std::string FormatStoredCount(const PlannedCell& planned) {
  return ListCellKeys(planned).empty() ? "?" : absl::StrCat(CountRuns(planned, RunAction::kSkip));
}

std::string FormatMemory(const PlannedCell& planned) {
  if (planned.size.nodes == 0) return "?";
  const MemoryEstimate action =
      EstimatePeakMemory(planned.cell, planned.size, planned.record.device);
  return FormatGigabytes(SumMemoryEstimates({&action, 1}));
}

TextRows ListCellRows(const Plan& plan, const DefaultSettings& defaults) {
  TextRows rows = {{"dataset", "model", "method", "split", "trials", "runs", "stored", "memory",
                    "candidates", "changed settings"}};
  for (const PlannedCell& planned : plan.cells) {
    const RunRecord& cell = planned.record;
    if (cell.role == Role::kTrial) continue;
    size_t trials = 0;
    for (const size_t trial : planned.trial_cells) trials += plan.cells[trial].runs.size();
    const Candidates& candidates = cell.search.candidates;
    const Settings default_settings =
        defaults(cell.dataset, cell.model, cell.method).value_or(Settings());
    rows.push_back({cell.dataset, cell.model, cell.method, cell.split, absl::StrCat(trials),
                    absl::StrCat(planned.runs.size()), FormatStoredCount(planned),
                    FormatMemory(planned), FormatCandidates(candidates),
                    FormatChangedSettings(
                        RemoveSearchedKeys(JoinSettings(cell.model_settings, cell.method_settings),
                                           candidates),
                        RemoveSearchedKeys(default_settings, candidates))});
  }
  return rows;
}

std::string FormatTotals(const Plan& plan, int cores) {
  std::map<Role, size_t> by_role;
  std::map<RunAction, int64_t> by_action;
  for (const PlannedCell& planned : plan.cells) {
    by_role[planned.record.role] += planned.runs.size();
    for (const PlannedRun& run : planned.runs) ++by_action[run.action];
  }
  std::string text = absl::StrCat("Runs: ", by_role[Role::kTrial] + by_role[Role::kFinal]);
  if (by_role[Role::kTrial] > 0)
    absl::StrAppend(&text, ", of which trials: ", by_role[Role::kTrial]);
  absl::StrAppend(&text, ". Stored: ", by_action[RunAction::kSkip], ". ");
  if (by_action[RunAction::kCopy] > 0)
    absl::StrAppend(&text, "Equal to another run: ", by_action[RunAction::kCopy], ". ");
  absl::StrAppend(&text, "To run: ", by_action[RunAction::kTrain], ".\n");
  if (by_action[RunAction::kTrain] > 0)
    text += FormatTimeEstimate(EstimatePendingTime(plan), cores);
  return text;
}

std::string FormatDryRun(const Plan& plan, const DefaultSettings& defaults, int cores) {
  const TextRows rows = ListCellRows(plan, defaults);
  std::string text = absl::StrCat(AlignColumns(rows), "\nCells: ", rows.size() - 1, ". ",
                                  FormatTotals(plan, cores));
  for (const auto& [name, notes] : plan.notes) {
    for (const std::string& note : notes)
      absl::StrAppend(&text, SanitizeLine(absl::StrCat(name, ": ", note)), "\n");
  }
  for (const auto& [name, cause] : plan.load_errors) {
    if (IsDatasetAvailable(name)) {
      absl::StrAppend(&text, "Unreadable data: ", SanitizeLine(cause.message()), "\n");
    } else {
      absl::StrAppend(&text, "Missing data: ", name, " (`augbench fetch --dataset ", name,
                      "` downloads it)\n");
    }
  }
  return text;
}

// The flags that `run` and `submit` share.
struct GridFlags {
  ClientOptions client;
  std::optional<std::string> memory;
  RunSelection selection;
  ReportOptions report;
  bool dry_run = false;
};

// The flags that `submit` passes on to each task's `run`.
std::vector<Argument> ListTaskArguments(GridFlags& flags) {
  return AppendReadArguments(
      MakeSelectionArguments(flags.selection, {MakeDeviceArgument(flags.client.device),
                                               MakeJobsArgument(flags.client.core_count),
                                               MakeMemoryArgument(flags.memory)}),
      flags.client.read_options);
}

struct RunFlags : GridFlags {
  std::string shard = "0/1";
  std::optional<std::string> report_directory;
};

absl::StatusOr<ExitCode> ExecuteRun(RunFlags flags) {
  const absl::StatusOr<Shard> shard = ParseShard(flags.shard);
  RETURN_IF_ERROR(AnnotateStatus("--shard", shard.status()));
  RETURN_IF_ERROR(ParseMemory(flags.memory, flags.client));
  const BenchmarkClient client(flags.client);
  const GridRequest request = {flags.selection, *shard};
  if (flags.dry_run) {
    ASSIGN_OR_RETURN(const Plan plan, client.PlanGrid(request));
    std::cout << FormatDryRun(plan, std::bind_front(GetDefaultSettings, client.registry()),
                              client.GetCoreCount());
    return ExitCode::kOk;
  }
  ASSIGN_OR_RETURN(const GridResult result,
                   client.RunGrid(request, MakeProgressPrinter(flags.client.store_path)));
  absl::Status output_status = PrintComparison(client, result);
  if (output_status.ok() && flags.report_directory && !result.cells.empty()) {
    std::cout << '\n';
    flags.report.directory = *flags.report_directory;
    output_status = WriteReportAndPrintPath(client, flags.report);
  }
  const ExitCode code = PrintFailures(result);
  RETURN_IF_ERROR(output_status);
  return code;
}

struct SubmitFlags : GridFlags {
  int64_t shard_count = 16;
  std::vector<std::string> sbatch_options;
};

void PrintShards(const std::vector<ShardWork>& shards, int64_t count) {
  int64_t runs = 0;
  double longest = 0;
  for (const ShardWork& shard : shards) {
    runs += shard.runs;
    longest = std::max(longest, shard.seconds);
  }
  std::cout << "Runs to do: " << runs << ", in " << shards.size() << " of " << count
            << " shards.\n";
  if (runs > 0)
    std::cout << "Rough time of the longest shard: "
              << FormatRoundedDuration(absl::Seconds(longest)) << " on 1 CPU core.\n";
}

absl::StatusOr<ExitCode> SubmitShards(SubmitFlags flags, const std::vector<ShardWork>& shards,
                                      const fs::path& directory) {
  // Tasks may start days apart, and must all shard the same grid.
  if (std::optional<std::string>& grid = flags.selection.grid; grid.has_value()) {
    ASSIGN_OR_RETURN(const std::string text, ReadGridJson(*grid));
    grid = directory / "grid.json";
    RETURN_IF_ERROR(WriteFileAtomically(*grid, text));
  }
  Submission submission = {.directory = directory,
                           .count = flags.shard_count,
                           .run_arguments = SerializeArguments(ListTaskArguments(flags)),
                           .db = flags.client.store_path,
                           .report = flags.report.directory,
                           .sbatch_options = flags.sbatch_options};
  for (const ShardWork& shard : shards) submission.shards.push_back(shard.index);
  const auto print_array_job = [](const std::string& id) {
    std::cout << "Job " << id << " runs the shards.\n" << std::flush;
  };
  const auto print_merge_job = [&](const std::string& id) {
    std::cout << "Job " << id << " then merges them into " << submission.db << " and writes "
              << submission.report << ".\nLogs: " << directory.string() << '\n';
  };
  std::cout.flush();
  ASSIGN_OR_RETURN(const bool ok, SubmitJobs(submission, {print_array_job, print_merge_job}));
  return ok ? ExitCode::kOk : ExitCode::kFailed;
}

absl::StatusOr<ExitCode> ExecuteSubmit(SubmitFlags flags) {
  RETURN_IF_ERROR(ParseMemory(flags.memory, flags.client));
  const BenchmarkClient client(flags.client);
  RETURN_IF_ERROR(SelectCells(flags.selection, client.registry()).status());  // before any write
  for (const std::string& option : flags.sbatch_options) {
    if (option.starts_with("--array") || option.starts_with("-a"))
      return absl::InvalidArgumentError(
          option + ": `submit` makes the array itself; limit it with --shards");
  }
  if (flags.dry_run) {
    ASSIGN_OR_RETURN(const auto shards, client.PlanShards(flags.selection, flags.shard_count));
    PrintShards(shards, flags.shard_count);
    return ExitCode::kOk;
  }

  const fs::path directory = fs::absolute(flags.client.store_path + ".shards");
  RETURN_IF_ERROR(CreateDirectories(directory));
  // Excludes a concurrent submission until the job list is written.
  const int lock = open((directory / "lock").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
  if (lock < 0) return absl::ErrnoToStatus(errno, directory.string());
  const absl::Cleanup unlock = [lock] { close(lock); };
  if (flock(lock, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)
    return absl::FailedPreconditionError("another `submit` to this store is under way");
  RETURN_IF_ERROR(CheckNoJobs(directory));
  ASSIGN_OR_RETURN(const auto shards, client.PrepareShards(flags.selection, flags.shard_count,
                                                           directory, PrintDownload));
  PrintShards(shards, flags.shard_count);
  if (!shards.empty()) return SubmitShards(std::move(flags), shards, directory);
  RETURN_IF_ERROR(WriteReportAndPrintPath(client, flags.report));
  return ExitCode::kOk;
}

}  // namespace

absl::Status PrintComparison(const BenchmarkClient& client, const GridResult& result) {
  ASSIGN_OR_RETURN(const Store store, Store::OpenForReading(client.options().store_path));
  ASSIGN_OR_RETURN(const ReportContext context, MakeReportContext(client.registry()));
  ASSIGN_OR_RETURN(const std::string comparison, FormatComparison(store, result.cells, context));
  std::cout << comparison;
  return absl::OkStatus();
}

ExitCode PrintFailures(const GridResult& result) {
  for (const std::string& failure : result.failures) PrintError(failure);
  for (const auto& [dataset, error] : result.load_errors)
    PrintError(absl::StrCat("skipped ", dataset, ": ", error.message()));
  if (!result.load_errors.empty()) return ExitCode::kBadInput;
  return result.failures.empty() ? ExitCode::kOk : ExitCode::kFailed;
}

Command MakeRunCommand() {
  const auto flags = std::make_shared<RunFlags>();
  std::vector<Argument> arguments = ListTaskArguments(*flags);
  arguments.insert(
      arguments.end(),
      {{"--shard", &flags->shard, "I/N", "Run only part I of N, counting from 0"},
       MakeStoreArgument(flags->client.store_path),
       MakeExclusiveArgument(flags->client.exclusive_store),
       {"--report", &flags->report_directory, "DIR", "Also write the report to this directory"},
       {.name = "--paper-figures",
        .value = &flags->report.paper_figures,
        .help = kPaperFiguresHelp,
        .needs = "--report"},
       {"--dry-run", &flags->dry_run, "", "Show what would run; write and download nothing"}});
  return {.name = "run",
          .help = "Train the runs of a grid that are not stored yet, and compare them",
          .arguments = std::move(arguments),
          .execute = [flags] { return ExecuteRun(*flags); },
          .resumable_store = &flags->client.store_path};
}

Command MakeSubmitCommand() {
  const auto flags = std::make_shared<SubmitFlags>();
  std::vector<Argument> arguments = ListTaskArguments(*flags);
  arguments.insert(arguments.end(),
                   {{.name = "--shards",
                     .value = &flags->shard_count,
                     .form = "N",
                     .help = "The most tasks to divide the grid among",
                     .max = kMaxSubmittedShards},
                    MakeStoreArgument(flags->client.store_path),
                    {"--report", &flags->report.directory, "DIR", "The report's directory"},
                    {"--dry-run", &flags->dry_run, "",
                     "Show what would run; write, download and submit nothing"}});
  return {.name = "submit",
          .help = "Run a grid as a Slurm job array; any further options go to sbatch",
          .arguments = std::move(arguments),
          .execute = [flags] { return ExecuteSubmit(*flags); },
          .others = &flags->sbatch_options};
}

}  // namespace augbench
