#include "benchmarks/store/export.h"

#include <array>
#include <cerrno>
#include <charconv>
#include <cstdint>
#include <fstream>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/charconv.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "benchmarks/store/schema.h"
#include "benchmarks/store/serialization.h"
#include "benchmarks/text/formatting.h"
#include "gnn/base/status.h"
#include "nlohmann/json.hpp"

namespace augbench {
namespace {

Json EncodeColumns(const RunRecord& run) {
  const auto score = [&](double value) {
    return run.status == RunStatus::kOk ? Json(value) : Json();
  };
  Json row;
  row["dataset"] = run.dataset;
  row["model"] = run.model;
  row["method"] = run.method;
  row["settings"] = EncodeSettings(JoinSettings(run.model_settings, run.method_settings));
  row["split"] = run.split;
  row["split_index"] = run.split_index;
  row["seed"] = run.seed;
  row["role"] = GetRoleName(run.role);
  row["status"] = GetRunStatusName(run.status);
  row["metric"] = run.metric;
  row["validation"] = score(run.outcome.validation);
  row["test"] = score(run.outcome.test);
  row["best_epoch"] = run.outcome.best_epoch;
  row["epochs"] = run.outcome.epochs;
  row["train_seconds"] = run.train_seconds;
  row["error"] = run.error;
  row["flags"] = run.outcome.flags;
  row["diagnostics"] = EncodeDiagnostics(run.outcome.diagnostics);
  row["search"] = EncodeSearch(run.search);
  row["device"] = run.device;
  row["results_version"] = run.results_version;
  row["data_hash"] = run.data_hash;
  row["split_hash"] = run.split_hash;
  row["key"] = run.key;
  row["build"] = run.build;
  row["hardware"] = run.hardware;
  row["finished_at"] = run.finished_at;
  row["source"] = run.source;
  return row;
}

// A plain cast would print 0.1f as 0.10000000149011612. Returns the double with the float's
// shortest decimal form, unless that does not round-trip to the same float.
double WidenWithShortestDigits(float value) {
  std::array<char, 32> digits{};
  const char* end = std::to_chars(digits.begin(), digits.end(), value).ptr;
  double shortest = 0;
  absl::from_chars(digits.data(), end, shortest);
  return static_cast<float>(shortest) == value ? shortest : value;
}

bool IsDatasetOfRun(const DatasetRecord& dataset, const RunRecord& run) {
  return dataset.hash == run.data_hash && dataset.name == run.dataset;
}

Json EncodeJsonRow(const RunRecord& run, std::span<const DatasetRecord> datasets) {
  Json row = EncodeColumns(run);
  row["model_settings"] = EncodeSettings(run.model_settings);
  row["method_settings"] = EncodeSettings(run.method_settings);
  row["format"] = kExportFormat;
  row["description"] = nullptr;
  for (const DatasetRecord& dataset : datasets) {
    if (IsDatasetOfRun(dataset, run)) row["description"] = EncodeDescription(dataset);
  }
  Json& curves = row["curves"] = Json::object();
  for (const auto& [name, points] : run.outcome.curves) {
    Json& curve = curves[name] = Json::array();
    for (const float point : points) curve.push_back(EncodeNumber(WidenWithShortestDigits(point)));
  }
  return row;
}

std::string FormatCsvValue(const Json& value) {
  if (value.is_null()) return "";
  return EscapeCsvField(value.is_string() ? value.get<std::string>() : SerializeJson(value));
}

std::string FormatCsvLine(const RunRecord& run) {
  std::vector<std::string> fields;
  for (const Json& value : EncodeColumns(run)) fields.push_back(FormatCsvValue(value));
  return absl::StrJoin(fields, ",");
}

std::string FormatCsvHeader() {
  const Json columns = EncodeColumns(RunRecord());
  std::vector<std::string> names;
  for (const auto& column : columns.items()) names.push_back(column.key());
  return absl::StrJoin(names, ",");
}

absl::Status WriteLines(const Store& store, const RunFilter& filter, Curves curves,
                        std::string_view header,
                        absl::FunctionRef<std::string(const RunRecord&)> line, std::ostream& out) {
  const auto written = [&] {
    return out ? absl::OkStatus() : absl::UnavailableError("write error: the export is incomplete");
  };
  ASSIGN_OR_RETURN(const RunFilter resolved, ResolveRunFilter(store, filter));
  if (!header.empty()) out << header << '\n';
  RETURN_IF_ERROR(store.ForEachRun(curves, [&](const RunRecord& run) {
    if (resolved.Matches(run)) out << line(run) << '\n';
    return written();
  }));
  out.flush();
  return written();
}

constexpr std::pair<const char*, std::string RunRecord::*> kTextFields[] = {
    {"key", &RunRecord::key},
    {"dataset", &RunRecord::dataset},
    {"model", &RunRecord::model},
    {"method", &RunRecord::method},
    {"split", &RunRecord::split},
    {"metric", &RunRecord::metric},
    {"data_hash", &RunRecord::data_hash},
    {"split_hash", &RunRecord::split_hash},
    {"device", &RunRecord::device},
    {"error", &RunRecord::error},
    {"build", &RunRecord::build},
    {"hardware", &RunRecord::hardware},
    {"finished_at", &RunRecord::finished_at}};

absl::Status MakeFieldError(std::string_view name, std::string_view expected) {
  return absl::InvalidArgumentError(absl::StrCat("'", name, "' must be ", expected));
}

absl::Status DecodeCounts(const Json& row, RunRecord& run) {
  for (const auto& [name, count] : {std::pair("split_index", &run.split_index),
                                    {"seed", &run.seed},
                                    {"results_version", &run.results_version},
                                    {"best_epoch", &run.outcome.best_epoch},
                                    {"epochs", &run.outcome.epochs}}) {
    if (!row.at(name).is_number_integer()) return MakeFieldError(name, "a whole number");
    row.at(name).get_to(*count);
  }
  return absl::OkStatus();
}

absl::Status DecodeTrainResult(const Json& row, RunRecord& run) {
  TrainResult& outcome = run.outcome;
  if (row.at("status") == GetRunStatusName(RunStatus::kFailed)) {
    run.status = RunStatus::kFailed;
  } else if (row.at("status") != GetRunStatusName(RunStatus::kOk)) {
    return MakeFieldError("status", "ok or failed");
  } else {
    for (const auto& [name, score] :
         {std::pair("validation", &outcome.validation), {"test", &outcome.test}}) {
      if (!row.at(name).is_number()) return MakeFieldError(name, "a number");
      row.at(name).get_to(*score);
    }
  }
  row.at("train_seconds").get_to(run.train_seconds);
  row.at("flags").get_to(outcome.flags);
  ASSIGN_OR_RETURN(outcome.diagnostics, DecodeDiagnostics(row.at("diagnostics")));
  for (const auto& [name, points] : row.at("curves").items()) {
    std::vector<float>& curve = outcome.curves[name];
    for (const Json& point : points) {
      const std::optional<double> value = DecodeNumber(point);
      if (!value.has_value()) return MakeFieldError("curves", "lists of numbers");
      curve.push_back(static_cast<float>(*value));
    }
  }
  return absl::OkStatus();
}

absl::StatusOr<RunRecord> DecodeRun(const Json& row) try {
  if (row.at("format") > kExportFormat)
    return absl::FailedPreconditionError("the export is from a newer augbench");
  RunRecord run;
  for (const auto& [name, field] : kTextFields) {
    if (!row.at(name).is_string()) return MakeFieldError(name, "text");
    row.at(name).get_to(run.*field);
  }
  run.source = row.value("source", "");
  if (row.at("role") == GetRoleName(Role::kTrial)) {
    run.role = Role::kTrial;
  } else if (row.at("role") != GetRoleName(Role::kFinal)) {
    return MakeFieldError("role", "trial or final");
  }
  ASSIGN_OR_RETURN(run.model_settings, DecodeSettings(row.at("model_settings")));
  ASSIGN_OR_RETURN(run.method_settings, DecodeSettings(row.at("method_settings")));
  ASSIGN_OR_RETURN(run.search, DecodeSearch(row.at("search")));
  RETURN_IF_ERROR(DecodeCounts(row, run));
  RETURN_IF_ERROR(DecodeTrainResult(row, run));
  RETURN_IF_ERROR(CheckStorable(run));
  return run;
} catch (const Json::exception& error) {
  return absl::InvalidArgumentError(error.what());
}

absl::StatusOr<RunRecord> DecodeLine(std::string_view line,
                                     absl::FunctionRef<void(const DatasetRecord&)> describe) {
  // A byte-order mark or a few spaces may come first.
  if (line.find('{') >= 8) {
    return absl::InvalidArgumentError("not a store, nor a run of `augbench export --format jsonl`");
  }
  ASSIGN_OR_RETURN(const Json row, ParseShallowJson(line));
  ASSIGN_OR_RETURN(RunRecord run, DecodeRun(row));
  if (row.contains("description") && !row["description"].is_null()) {
    DatasetRecord dataset = {.hash = run.data_hash, .name = run.dataset};
    RETURN_IF_ERROR(DecodeDescription(row["description"], dataset));
    describe(dataset);
  }
  return run;
}

}  // namespace

absl::Status ExportRuns(const Store& store, ExportFormat format, std::ostream& out,
                        const RunFilter& filter) {
  ASSIGN_OR_RETURN(const std::vector<DatasetRecord> datasets, store.ListDatasets());
  if (format == ExportFormat::kCsv)
    return WriteLines(store, filter, Curves::kSkip, FormatCsvHeader(), FormatCsvLine, out);
  const auto line = [&](const RunRecord& run) {
    return SerializeJson(EncodeJsonRow(run, datasets));
  };
  return WriteLines(store, filter, Curves::kRead, /*header=*/"", line, out);
}

absl::Status ExportBriefRuns(const Store& store, absl::FunctionRef<RunRecord(RunRecord)> transform,
                             std::ostream& out, const RunFilter& filter) {
  ASSIGN_OR_RETURN(std::vector<DatasetRecord> undescribed, store.ListDatasets());
  const auto line = [&](const RunRecord& run) {
    Json row = EncodeJsonRow(transform(run), undescribed);
    std::erase_if(undescribed,
                  [&](const DatasetRecord& data) { return IsDatasetOfRun(data, run); });
    row.erase("settings");
    if (row["description"].is_null()) row.erase("description");
    return SerializeJson(row);
  };
  return WriteLines(store, filter, Curves::kRead, /*header=*/"", line, out);
}

absl::Status ReadExport(const std::filesystem::path& path,
                        absl::FunctionRef<void(const DatasetRecord&)> describe,
                        Store::Visitor visit) {
  std::ifstream file(path, std::ios::binary);
  // Left uninitialized, so that only as much of it is touched as the longest line needs.
  const auto buffer = std::make_unique_for_overwrite<char[]>(kMaxExportLineBytes + 1);
  for (int64_t number = 1; !file.eof(); ++number) {
    file.getline(buffer.get(), kMaxExportLineBytes + 1);
    if (!file.is_open() || file.bad()) return absl::ErrnoToStatus(errno, path.string());
    const std::string location = absl::StrCat(path.string(), ", line ", number);
    if (file.fail() && !file.eof())
      return AnnotateStatus(
          location, absl::InvalidArgumentError(
                        absl::StrCat("a line may have at most ", kMaxExportLineBytes, " bytes")));
    const std::string_view line(buffer.get(), file.gcount() - (file.eof() ? 0 : 1));
    if (absl::StripAsciiWhitespace(line).empty()) continue;
    const absl::StatusOr<RunRecord> run = DecodeLine(line, describe);
    RETURN_IF_ERROR(AnnotateStatus(location, run.status()));
    RETURN_IF_ERROR(visit(*run));
  }
  return absl::OkStatus();
}

}  // namespace augbench
