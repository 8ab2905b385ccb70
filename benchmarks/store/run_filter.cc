#include "benchmarks/store/run_filter.h"

#include <filesystem>
#include <map>
#include <set>
#include <string_view>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "absl/strings/str_split.h"
#include "benchmarks/store/dataset_titles.h"
#include "gnn/base/status.h"

namespace augbench {
namespace {

struct RunNames {
  auto operator<=>(const RunNames&) const = default;

  std::string dataset;
  std::string model;
  std::string method;
};

using Names = std::vector<std::string>;

std::string NormalizeName(std::string_view name) {
  Names parts = absl::StrSplit(absl::AsciiStrToLower(name), '+');
  for (std::string& part : parts) absl::StripAsciiWhitespace(&part);
  std::ranges::sort(parts);
  return absl::StrJoin(parts, "+");
}

Names MatchNames(const std::string& requested, const std::set<std::string>& stored) {
  Names matches;
  for (const std::string& name : stored) {
    if (NormalizeName(name) == NormalizeName(requested)) matches.push_back(name);
  }
  return matches;
}

std::filesystem::path NormalizePath(const std::string& path) {
  return (std::filesystem::path(path) / "").lexically_normal();
}

Names MatchDatasets(const std::string& requested, const std::set<std::string>& stored) {
  Names matches;
  for (const std::string& name : stored) {
    if (name.contains('/') != requested.contains('/')) continue;
    if (name.contains('/') ? NormalizePath(name) == NormalizePath(requested)
                           : NormalizeName(name) == NormalizeName(requested))
      matches.push_back(name);
  }
  if (!matches.empty()) return matches;
  for (const auto& [name, title] : MakeDatasetTitles(stored)) {
    if (NormalizePath(name) == NormalizePath(requested) ||
        !MatchNames(requested, {title, GetShortDatasetName(name)}).empty())
      matches.push_back(name);
  }
  return matches;
}

absl::StatusOr<Names> ResolveNames(std::string_view kind, const Names& requested,
                                   const std::set<RunNames>& runs, std::string RunNames::* field,
                                   decltype(&MatchNames) match) {
  std::set<std::string> stored;
  for (const RunNames& run : runs) stored.insert(run.*field);
  Names resolved;
  for (const std::string& name : requested) {
    const Names matches = match(name, stored);
    if (matches.empty()) {
      return absl::NotFoundError(absl::StrCat("holds no runs of the ", kind, " '", name, "'",
                                              stored.empty() ? "" : "; it has ",
                                              absl::StrJoin(stored, ", ")));
    }
    resolved.append_range(matches);
  }
  return resolved;
}

absl::StatusOr<RunFilter> ResolveAllNames(const RunFilter& requested,
                                          const std::set<RunNames>& runs) {
  RunFilter filter;
  ASSIGN_OR_RETURN(filter.datasets, ResolveNames("dataset", requested.datasets, runs,
                                                 &RunNames::dataset, MatchDatasets));
  ASSIGN_OR_RETURN(filter.models,
                   ResolveNames("model", requested.models, runs, &RunNames::model, MatchNames));
  if (!std::ranges::contains(requested.methods, kAllMethods, NormalizeName)) {
    ASSIGN_OR_RETURN(filter.methods, ResolveNames("method", requested.methods, runs,
                                                  &RunNames::method, MatchNames));
  }
  if (std::ranges::none_of(runs, [&](const RunNames& run) { return filter.Matches(run); }))
    return absl::NotFoundError("holds no runs that match all of --dataset, --model and --method");
  return filter;
}

}  // namespace

absl::StatusOr<RunFilter> ResolveRunFilter(const Store& store, const RunFilter& requested) {
  if (requested.empty()) return requested;
  std::set<RunNames> runs;
  RETURN_IF_ERROR(store.ForEachRun(Curves::kSkip, [&](const RunRecord& run) {
    runs.insert({run.dataset, run.model, run.method});
    return absl::OkStatus();
  }));
  absl::StatusOr<RunFilter> filter = ResolveAllNames(requested, runs);
  RETURN_IF_ERROR(AnnotateStatus(store.path().string(), filter.status()));
  return filter;
}

}  // namespace augbench
