#include "tools/cli/tune_commands.h"

#include <algorithm>
#include <iostream>
#include <memory>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "benchmarks/grid/options.h"
#include "benchmarks/search/calibration.h"
#include "benchmarks/search/study.h"
#include "benchmarks/text/formatting.h"
#include "gnn/base/file.h"
#include "gnn/base/status.h"
#include "reports/recommendation_section.h"
#include "reports/report.h"
#include "tools/cli/console.h"
#include "tools/cli/prediction_file.h"
#include "tools/cli/read_arguments.h"
#include "tools/cli/run_commands.h"
#include "tools/cli/store_commands.h"

namespace augbench {
namespace {

constexpr int64_t kMaxRepeats = 1000;

// Adds the flags that both commands take to `arguments`.
std::vector<Argument> AddCommonArguments(std::vector<Argument> arguments, std::string& dataset,
                                         std::optional<std::string>& metric,
                                         ClientOptions& client) {
  arguments.insert(arguments.begin(), {.name = "--dataset",
                                       .value = &dataset,
                                       .form = "NAME",
                                       .help = "The dataset, by name or path",
                                       .required = true});
  arguments.insert(arguments.end(),
                   {MakeDeviceArgument(client.device), MakeJobsArgument(client.core_count),
                    MakeMetricArgument(metric), MakeStoreArgument(client.store_path)});
  return AppendReadArguments(std::move(arguments), client.read_options);
}

struct TuneFlags {
  ClientOptions client;
  std::optional<std::string> memory;
  TuneRequest request;
  std::optional<std::string> time_limit;
  std::string report_directory = ReportOptions().directory;
  bool dry_run = false;
};

absl::StatusOr<absl::Duration> ParseTimeLimit(const std::string& text) {
  absl::Duration duration;
  if (absl::ParseDuration(CanonicalizeName(text), &duration) && duration > absl::ZeroDuration())
    return duration;
  return absl::InvalidArgumentError(
      absl::StrCat("--budget: expected a time such as 90s, 20m or 1h30m, not '", text, "'"));
}

absl::Status PrintStudy(const BenchmarkClient& client, const Study& study,
                        const std::filesystem::path& report_directory) {
  const Recommendation& recommendation = study.recommendation;
  std::cout << '\n';
  if (!study.result.cells.empty()) {
    RETURN_IF_ERROR(PrintComparison(client, study.result));
    std::cout << '\n';
  }
  std::cout << FormatRecommendation(recommendation.model, recommendation.description)
            << "\nOn the same test set:";
  for (const char* separator = " "; const auto& [name, test] : recommendation.baselines)
    std::cout << absl::StrFormat("%s%s %.2f", std::exchange(separator, ", "), name, test.score);
  std::cout << ".\n";
  for (const std::string& note : recommendation.notes) std::cout << SanitizeLine(note) << '\n';
  ASSIGN_OR_RETURN(const Store store, Store::OpenForReading(client.options().store_path));
  ASSIGN_OR_RETURN(const ReportContext context, MakeReportContext(client.registry()));
  RETURN_IF_ERROR(
      WriteStudyReport(store, context, report_directory, recommendation, study.result.cells));
  std::cout << "Report: " << (report_directory / "README.md").string() << '\n';
  return absl::OkStatus();
}

absl::StatusOr<ExitCode> ExecuteTune(TuneFlags flags) {
  RETURN_IF_ERROR(ParseMemory(flags.memory, flags.client));
  if (flags.time_limit) {
    ASSIGN_OR_RETURN(flags.request.time_limit, ParseTimeLimit(*flags.time_limit));
  }
  const BenchmarkClient client(flags.client);
  const std::string& store_path = flags.client.store_path;
  if (flags.dry_run) {
    ASSIGN_OR_RETURN(const StudyPlanned planned,
                     client.PlanStudy(flags.request, MakeProgressPrinter(store_path)));
    std::cout << FormatStudyPlan(planned);
    return ExitCode::kOk;
  }
  ASSIGN_OR_RETURN(const Study study, client.Tune(flags.request, MakeProgressPrinter(store_path)));
  std::cerr << "Trials: " << study.trial_count << ". Trained now: " << study.trained_count << ".\n";
  const absl::Status output_status = PrintStudy(client, study, flags.report_directory);
  const ExitCode code = PrintFailures(study.result);
  RETURN_IF_ERROR(output_status);
  return code;
}

struct PredictFlags {
  ClientOptions client;
  PredictRequest request;
  std::string out = "predictions.csv";
  std::optional<std::string> embeddings_path;
  bool exact_ids = false;
};

std::string FormatLabelRule(const SavedModel& model) {
  if (model.class_names.size() == 2) {
    return absl::StrCat(model.class_names[model.positive_class], " where its probability exceeds ",
                        model.thresholds[model.positive_class]);
  }
  if (std::ranges::min(model.thresholds) == std::ranges::max(model.thresholds))
    return "the most probable class";
  return absl::StrCat("the class whose probability is largest after division by ",
                      absl::StrJoin(model.thresholds, ", "), ", in column order");
}

void PrintSummary(const PredictResult& result, const std::string& path) {
  const SavedModel& model = result.model;
  const std::string source =
      result.checkpoint_path
          ? absl::StrCat("Using ", result.checkpoint_path->string(), ", from the study of ",
                         model.dataset, " at ", model.created_at, ".")
          : "No checkpoint matches, so the best stored setting that does was trained again.";
  std::cout << SanitizeLine(source) << '\n'
            << SanitizeLine(
                   FormatRecommendation(model, absl::StrCat(model.model, " + ", model.method)))
            << '\n'
            << "The probabilities are calibrated on the validation set. The label is "
            << SanitizeLine(FormatLabelRule(model))
            << absl::StrFormat(".\nOn the test set, %s is %.2f", GetMetricName(model.metric),
                               model.test.score);
  if (const Metric label_metric = GetLabelMetric(model.metric); label_metric != model.metric)
    std::cout << absl::StrFormat(", and the labels' %s is %.2f", GetMetricName(label_metric),
                                 model.label_test_score);
  std::cout << ".\nWrote " << result.predictions.ids.size()
            << " predictions: " << SanitizeLine(path) << '\n';
}

absl::StatusOr<ExitCode> ExecutePredict(PredictFlags flags) {
  // Before any training.
  RETURN_IF_ERROR(CheckPredictionFileReplaceable(flags.out, /*class_names=*/{}));
  if (flags.embeddings_path) RETURN_IF_ERROR(CheckEmbeddingFileReplaceable(*flags.embeddings_path));
  flags.request.options.with_embeddings = flags.embeddings_path.has_value();
  ASSIGN_OR_RETURN(const PredictResult result,
                   BenchmarkClient(flags.client).Predict(flags.request, PrintDownload));
  for (const std::string& warning : result.warnings) std::cerr << SanitizeLine(warning) << '\n';
  const Predictions& predictions = result.predictions;
  RETURN_IF_ERROR(
      WritePredictionFile(flags.out, predictions, result.model.class_names, flags.exact_ids));
  if (flags.embeddings_path)
    RETURN_IF_ERROR(WriteEmbeddingFile(*flags.embeddings_path, predictions));
  PrintSummary(result, flags.out);
  WarnOfFormulas(flags.out, predictions.ids, result.model.class_names, flags.exact_ids);
  return ExitCode::kOk;
}

}  // namespace

Command MakeTuneCommand() {
  const auto flags = std::make_shared<TuneFlags>();
  TuneRequest& request = flags->request;
  std::vector<Argument> arguments = {
      {"--model", &request.selection.models, "A,B",
       "Models to search, each on its own; by default several, together"},
      {"--method", &request.selection.methods, "A,B",
       "Methods to compare with vanilla, or all that fit; by default six common ones"},
      {"--trials", &request.budget.trials, "N", "The most backbones to try; 1 keeps the defaults",
       false, kMaxRepeats},
      {"--reruns", &request.budget.reruns, "N", "The most splits on which to compare the methods",
       false, kMaxRepeats},
      {"--budget", &flags->time_limit, "TIME", "Use this much time, such as 20m, and no more"},
      {"--set", &request.selection.set, "KEY=VALUE", "Settings to fix, and not search"},
      {"--range", &request.selection.range, "KEY=A,B",
       "Values to search, in place of the default ones"},
      {"--checkpoint", &request.checkpoint_path, "FILE", "Also save the winner to this file"},
      {"--report", &flags->report_directory, "DIR", "The report's directory"},
      {"--dry-run", &flags->dry_run, "", "Show the plan; train and store nothing"},
      MakeMemoryArgument(flags->memory)};
  return {.name = "tune",
          .help = "Find and save the best model for one dataset, and say which methods help",
          .arguments = AddCommonArguments(std::move(arguments), request.dataset, request.metric,
                                          flags->client),
          .execute = [flags] { return ExecuteTune(*flags); },
          .resumable_store = &flags->client.store_path};
}

Command MakePredictCommand() {
  const auto flags = std::make_shared<PredictFlags>();
  PredictRequest& request = flags->request;
  return {"predict", "Label the unlabeled nodes or graphs with the model that tune saved",
          AddCommonArguments(
              {{"--out", &flags->out, "FILE", "The predictions, as CSV"},
               {"--checkpoint", &request.checkpoint_path, "FILE",
                "The model; by default the store's for this dataset"},
               {"--all", &request.options.includes_labeled, "", "Predict the labeled examples too"},
               {"--embeddings", &flags->embeddings_path, "FILE",
                "Also write each example's embedding, as NumPy's .npy"},
               {"--model", &request.model, "NAME", "Choose only among this model's settings"},
               {"--method", &request.method, "NAME", "Choose only among this method's settings"},
               MakeExactIdsArgument(flags->exact_ids)},
              request.dataset, request.metric, flags->client),
          [flags] { return ExecutePredict(*flags); }};
}

}  // namespace augbench
