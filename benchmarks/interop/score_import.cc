#include "benchmarks/interop/score_import.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <span>
#include <tuple>
#include <utility>

#include "benchmarks/grid/grid.h"
#include "benchmarks/interop/prediction_scoring.h"
#include "benchmarks/runner/dataset_description.h"
#include "benchmarks/runner/environment.h"
#include "benchmarks/runner/run_key.h"
#include "benchmarks/store/serialization.h"
#include "benchmarks/store/store.h"
#include "datasets/canonical_split_rule.h"
#include "datasets/default_metric.h"
#include "datasets/errors.h"
#include "datasets/fingerprint.h"
#include "datasets/io/csv.h"
#include "datasets/io/npy.h"
#include "datasets/io/text.h"
#include "datasets/io/values.h"
#include "datasets/split.h"

namespace augbench {
namespace {

constexpr double kMaxCount = 1e15;  // exact as a double

// Reads the cells of one row, and keeps the first error.
class RowReader {
 public:
  RowReader(const DataTable& table, int32_t row) : table_(table), row_(row) {}

  const absl::Status& status() const { return status_; }

  // Empty if there is no such column.
  std::string_view GetText(std::string_view name) const {
    const DataColumn* column = table_.Find(name);
    return column == nullptr ? "" : (*column)[row_];
  }

  std::string GetName(std::string_view name) {
    if (GetText(name).empty()) Reject(name, "the cell is empty");
    return NormalizeName(GetText(name));
  }

  // No score reaches a thousand, so a comma can only start decimals.
  double GetNumber(std::string_view name, double max, std::string_view expected) {
    const std::string_view text = GetText(name);
    const double number = ParseNumber(text, text.contains('.') ? '.' : ',').value_or(-1);
    if (number >= 0 && number <= max) return number;
    Reject(name, absl::StrCat("expected ", expected, ", not ", QuoteText(text)));
    return 0;
  }

  int64_t GetCount(std::string_view name) {
    const double number = GetNumber(name, kMaxCount, "a whole number from 0");
    if (number != std::floor(number))
      Reject(name, QuoteText(GetText(name)) + " is not a whole number");
    return static_cast<int64_t>(number);
  }

  template <class T>
  T Parse(std::string_view name, absl::StatusOr<T> (*parse)(std::string_view)) {
    const absl::StatusOr<T> value = parse(GetText(name));
    if (!value.ok()) Reject(name, value.status().message());
    return value.value_or(T());
  }

  void Reject(std::string_view name, std::string_view cause) {
    // A score's column may be absent if there is one of predictions.
    const DataColumn* column = table_.Find(name);
    status_.Update(column != nullptr
                       ? table_.MakeError(row_, *column, cause)
                       : table_.MakeError(row_, *table_.Find("predictions"), "the cell is empty"));
  }

 private:
  const DataTable& table_;
  int32_t row_;
  absl::Status status_;
};

RunRecord ReadRun(RowReader& row) {
  const auto has = [&](std::string_view name) { return !row.GetText(name).empty(); };
  RunRecord run;
  run.model = row.GetName("model");
  run.method = row.GetName("method");
  run.metric = GetMetricName(row.Parse("metric", ParseMetric));
  run.split = row.Parse("split", ParseSplitRule).ToString();
  run.split_index = row.GetCount("split_index");
  run.seed = row.GetCount("seed");
  run.data_hash = row.GetName("data_hash");
  run.split_hash = row.GetName("split_hash");
  if (!has("predictions")) {
    run.outcome.validation = row.GetNumber("validation", 100, "a score from 0 to 100");
    run.outcome.test = row.GetNumber("test", 100, "a score from 0 to 100");
  } else if (has("validation") || has("test")) {
    row.Reject("predictions", "give either predictions, or validation and test");
  }
  if (has("settings")) run.method_settings = row.Parse("settings", SettingsFromJson);
  if (has("model_settings")) run.model_settings = row.Parse("model_settings", SettingsFromJson);
  if (has("epochs")) run.outcome.epochs = row.GetCount("epochs");
  if (has("best_epoch")) run.outcome.best_epoch = row.GetCount("best_epoch");
  if (has("train_seconds"))
    run.train_seconds = row.GetNumber("train_seconds", kMaxCount, "seconds");
  if (has("role") && row.GetName("role") != "final") row.Reject("role", "expected trial or final");
  if (has("status") && row.GetName("status") != "ok") row.Reject("status", "expected ok");
  return run;
}

// `accepted` starts with the default metric of `data`.
absl::Status CheckMetricAccepted(Metric metric, std::span<const Metric> accepted,
                                 const Dataset& data) {
  RETURN_IF_ERROR(CheckMetric(metric, data));
  if (std::ranges::contains(accepted, metric)) return absl::OkStatus();
  return MalformedInputError("the metric is ", GetMetricName(metric), ", but `splits` wrote ",
                             GetMetricName(accepted.front()), " for ", data.name,
                             "; score by that, or give --metric ", GetMetricName(metric));
}

absl::Status ScorePredictionFile(Metric metric, const Dataset& data, const Split& split,
                                 ScoreRow& row) {
  ASSIGN_OR_RETURN(const Array<float> predictions, ReadNpyFile<float>(row.predictions));
  ASSIGN_OR_RETURN(const HeldOutScores scores, ScorePredictions(predictions, metric, data, split));
  row.run.outcome.validation = scores.validation;
  row.run.outcome.test = scores.test;
  return absl::OkStatus();
}

// Checks the row's hashes and metric against `data`, scores its predictions, and normalizes its
// dataset name and split rule.
absl::Status MatchToData(const Dataset& data, const std::string& data_hash,
                         std::span<const Metric> accepted_metrics, ScoreRow& row) {
  RunRecord& run = row.run;
  if (run.data_hash != data_hash) {
    return MalformedInputError(row.location, ", column 'data_hash': ", QuoteText(run.data_hash),
                               " is not that of ", data.name, ", which is ", data_hash,
                               "; give the same files and reading flags as to `splits`");
  }
  ASSIGN_OR_RETURN(const SplitRule rule, ParseSplitRule(run.split));
  RETURN_IF_ERROR(AnnotateStatus(row.location, CheckRuleFitsTask(rule, data.task())));
  ASSIGN_OR_RETURN(const Split split,
                   AnnotateStatus(row.location, MakeSplit(data, rule, run.split_index, run.seed)));
  if (const std::string hash = ComputeFingerprint(split); run.split_hash != hash) {
    return MalformedInputError(row.location, ", column 'split_hash': ", QuoteText(run.split_hash),
                               " is not that of split ", run.split_index, " under ", run.split,
                               ", which is ", hash);
  }
  ASSIGN_OR_RETURN(const Metric metric, ParseMetric(run.metric));
  RETURN_IF_ERROR(
      AnnotateStatus(row.location, CheckMetricAccepted(metric, accepted_metrics, data)));
  RETURN_IF_ERROR(AnnotateStatus(row.location, CheckMetricOnSplit(metric, data, split)));
  if (!row.predictions.empty()) {
    RETURN_IF_ERROR(AnnotateStatus(row.location, ScorePredictionFile(metric, data, split, row)));
  }
  if (const int64_t count = GetSplitScheme(rule, data).count; count > 0) run.split_index %= count;
  run.split = CanonicalizeSplitRule(rule, data).ToString();
  run.dataset = data.name;
  return absl::OkStatus();
}

// Loads each dataset in turn, and returns their descriptions.
absl::StatusOr<std::vector<DatasetRecord>> MatchToDatasets(
    std::vector<ScoreRow>& rows, std::span<const std::string> metric_names,
    const DatasetCache::Loader& load) {
  std::vector<Metric> metrics(1);  // the first is each dataset's default
  for (const std::string& name : metric_names) {
    ASSIGN_OR_RETURN(metrics.emplace_back(), ParseMetric(name));
  }
  std::map<std::string, std::vector<ScoreRow*>> by_dataset;
  for (ScoreRow& row : rows) by_dataset[row.run.dataset].push_back(&row);
  std::vector<DatasetRecord> descriptions;
  for (const auto& [name, dataset_rows] : by_dataset) {
    ASSIGN_OR_RETURN(const Dataset data,
                     AnnotateStatus(dataset_rows.front()->location, load(name)));
    const std::string hash = ComputeFingerprint(data);
    metrics.front() = GetDefaultMetric(data);
    for (ScoreRow* row : dataset_rows) RETURN_IF_ERROR(MatchToData(data, hash, metrics, *row));
    descriptions.push_back(DescribeForStore(data, data.name, hash));
  }
  return descriptions;
}

using RowsByKey = std::map<std::string, const ScoreRow*>;

absl::StatusOr<RowsByKey> AssignKeys(std::vector<ScoreRow>& rows, const std::string& source) {
  const std::string now = GetUtcTimestamp();
  RowsByKey by_key;
  for (ScoreRow& row : rows) {
    row.run.source = source;
    row.run.finished_at = now;
    row.run.key = ComputeImportedKey(row.run);
    if (const auto [first, is_new] = by_key.emplace(row.run.key, &row); !is_new) {
      return MalformedInputError(row.location, ": is the same run as ", first->second->location,
                                 "; rows must differ in seed, method or settings");
    }
  }
  return by_key;
}

// Without `replace`, other scores for a stored run would be silently lost, so they are an error.
absl::StatusOr<ImportCounts> CountRuns(const RowsByKey& rows, const Store& store, bool replace) {
  ImportCounts counts = {.added = std::ssize(rows)};
  for (const auto& [key, row] : rows) counts.keys.push_back(key);
  RETURN_IF_ERROR(store.ForEachRun(counts.keys, Curves::kSkip, [&](const RunRecord& stored) {
    const ScoreRow& row = *rows.at(stored.key);
    --counts.added;
    ++(replace ? counts.replaced : counts.already_stored);
    if (replace || std::tie(row.run.outcome.validation, row.run.outcome.test) ==
                       std::tie(stored.outcome.validation, stored.outcome.test)) {
      return absl::OkStatus();
    }
    return MalformedInputError(
        row.location,
        ": this run is stored with other scores; give --replace to overwrite "
        "them, or another --source to keep both");
  }));
  return counts;
}

}  // namespace

absl::StatusOr<std::vector<ScoreRow>> ReadScoreFile(const std::filesystem::path& path,
                                                    const std::optional<std::string>& dataset) {
  std::vector<RequiredColumn> required = {"model",       "method", "metric",    "split",
                                          "split_index", "seed",   "data_hash", "split_hash"};
  for (const char* score : {"validation", "test"}) {
    required.emplace_back(std::vector<std::string>{score, "predictions"});
  }
  if (!dataset) required.emplace_back("dataset");
  ASSIGN_OR_RETURN(const DataTable table, ReadCsv(path, required));
  std::vector<ScoreRow> rows;
  for (int32_t row = 0; row < table.rows(); ++row) {
    RowReader cells(table, row);
    if (NormalizeName(cells.GetText("role")) == GetRoleName(Role::kTrial)) continue;
    rows.push_back({absl::StrCat(path.string(), ": line ", table.lines[row]), ReadRun(cells)});
    RETURN_IF_ERROR(cells.status());
    rows.back().run.dataset = dataset.value_or(std::string(cells.GetText("dataset")));
    if (const std::string_view file = cells.GetText("predictions"); !file.empty()) {
      rows.back().predictions = path.parent_path() / file;
    }
  }
  if (rows.empty()) return MalformedInputError(path.string(), ": has no final runs");
  const auto is_fraction = [](const ScoreRow& row) {
    return row.predictions.empty() &&
           std::max(row.run.outcome.validation, row.run.outcome.test) <= 1;
  };
  if (std::ranges::all_of(rows, is_fraction)) {
    return MalformedInputError(path.string(),
                               ": no score exceeds 1; give them in percent, as in 81.5");
  }
  return rows;
}

absl::StatusOr<ImportCounts> ImportScores(const ImportRequest& request,
                                          const DatasetCache::Loader& load,
                                          const std::filesystem::path& store_path) {
  if (request.source.empty()) return MalformedInputError("--source must not be empty");
  ASSIGN_OR_RETURN(std::vector<ScoreRow> rows, ReadScoreFile(request.file, request.dataset));
  ASSIGN_OR_RETURN(const auto descriptions, MatchToDatasets(rows, request.metrics, load));
  ASSIGN_OR_RETURN(const RowsByKey by_key, AssignKeys(rows, request.source));
  ASSIGN_OR_RETURN(Store store, Store::OpenForWriting(store_path));
  ASSIGN_OR_RETURN(ImportCounts counts, CountRuns(by_key, store, request.replace));
  for (const DatasetRecord& data : descriptions) RETURN_IF_ERROR(store.PutDataset(data));
  std::vector<RunRecord> runs;
  runs.reserve(rows.size());
  for (const ScoreRow& row : rows) runs.push_back(row.run);
  RETURN_IF_ERROR(request.replace ? store.ReplaceImported(runs) : store.PutRuns(runs));
  return counts;
}

}  // namespace augbench
