#include "tools/cli/inspect_command.h"

#include <algorithm>
#include <iostream>
#include <memory>
#include <numeric>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "absl/strings/str_join.h"
#include "benchmarks/text/formatting.h"
#include "datasets/catalog.h"
#include "datasets/default_metric.h"
#include "datasets/fingerprint.h"
#include "datasets/split.h"
#include "datasets/summary.h"
#include "gnn/base/status.h"
#include "tools/cli/console.h"
#include "tools/cli/read_arguments.h"

namespace augbench {
namespace {

struct InspectOptions {
  std::string dataset;
  ReadOptions reading;
};

std::string FormatPercent(double fraction) { return absl::StrFormat("%.1f%%", 100 * fraction); }

std::string DescribeClassSizes(const Dataset& data, const DatasetSummary& summary) {
  if (data.class_names.empty()) return absl::StrJoin(summary.class_sizes, ", ");
  const auto labeled = static_cast<double>(data.examples() - summary.unlabeled);
  std::vector<std::string> classes;
  classes.reserve(data.classes);
  for (int32_t label = 0; label < data.classes; ++label) {
    const int64_t size = summary.class_sizes[label];
    classes.push_back(absl::StrCat(data.class_names[label], ": ", size, " (",
                                   FormatPercent(static_cast<double>(size) / labeled), ")"));
  }
  return absl::StrJoin(classes, "; ");
}

std::string DescribeStandardSplit(const Dataset& data) {
  const SplitRule standard;
  const absl::StatusOr<Split> split = MakeSplit(data, standard, 0);
  if (!split.ok()) return std::string(split.status().message());
  const SplitScheme scheme = GetSplitScheme(standard, data);
  std::string kind = scheme.count == 0 ? "drawn for each seed" : "fixed";
  if (scheme.count > 1) {
    kind = absl::StrCat("the first of ", scheme.count, scheme.uses_seed ? " folds" : " of its own");
  }
  return absl::StrFormat("%d training, %d validation, %d test; %s", split->train.size(),
                         split->validation.size(), split->test.size(), kind);
}

std::string DescribeHomophily(const DatasetSummary& summary) {
  if (!summary.edge_homophily) return "no edges between labeled nodes";
  return absl::StrCat(FormatPercent(*summary.edge_homophily), " (homophily); ",
                      FormatPercent(*summary.chance_homophily), " by chance",
                      summary.adjusted_homophily ? absl::StrFormat("; adjusted homophily %.2f",
                                                                   *summary.adjusted_homophily)
                                                 : "");
}

// The score of always predicting the largest class, over all labeled examples.
std::string DescribeMajorityScore(const DatasetSummary& summary, Metric metric) {
  std::vector<int64_t> sizes = summary.class_sizes;
  std::erase(sizes, 0);
  const double accuracy = static_cast<double>(std::ranges::max(sizes)) /
                          static_cast<double>(std::reduce(sizes.begin(), sizes.end()));
  std::string text = FormatPercent(accuracy) + " accuracy";
  if (metric == Metric::kAccuracy) return text;
  // Constant scores have the average precision of the rare class's fraction, and an ROC AUC of a
  // half.
  const double score = metric == Metric::kAveragePrecision && sizes.size() == 2
                           ? 1 - accuracy
                           : 1 / static_cast<double>(sizes.size());
  return absl::StrCat(text, "; ", FormatPercent(score), " ", GetMetricName(metric));
}

TextRows ListStatistics(const Dataset& data) {
  const DatasetSummary summary = SummarizeDataset(data);
  const bool of_graphs = data.task() == TaskKind::kGraphs;
  TextRows rows = {{"name", data.name}};
  if (of_graphs) rows.push_back({"graphs", absl::StrCat(data.examples())});
  rows.insert(rows.end(),
              {{"nodes", absl::StrCat(summary.counts.nodes)},
               {"edges", absl::StrCat(summary.counts.edges, summary.directed ? ", directed" : "",
                                      summary.weighted ? ", weighted" : "")},
               {"features", absl::StrCat(summary.counts.features)},
               {"classes", absl::StrCat(summary.counts.classes,
                                        summary.multi_label ? ", any number a node" : "")},
               {"class sizes", DescribeClassSizes(data, summary)}});
  if (summary.unlabeled > 0) rows.push_back({"unlabelled", absl::StrCat(summary.unlabeled)});
  if (summary.node_types > 0) rows.push_back({"node types", absl::StrCat(summary.node_types)});
  rows.push_back({"non-zero features", FormatPercent(summary.feature_density)});
  if (!of_graphs && !summary.multi_label) {
    rows.push_back({"edges within a class", DescribeHomophily(summary)});
  }
  const Metric metric = GetDefaultMetric(data);
  rows.insert(rows.end(), {{"isolated nodes", absl::StrCat(summary.isolated_nodes)},
                           {"standard split", DescribeStandardSplit(data)},
                           {"default metric", std::string(GetMetricName(metric))}});
  if (!summary.multi_label)
    rows.push_back({"majority class", DescribeMajorityScore(summary, metric)});
  rows.push_back({"hash", ComputeFingerprint(data)});
  if (const CatalogEntry* entry = FindInCatalog(data.name)) {
    rows.insert(rows.end(), {{"about", entry->description}, {"credit", entry->credit}});
  }
  return rows;
}

absl::StatusOr<ExitCode> ExecuteInspect(const InspectOptions& command) {
  const std::string& dataset = command.dataset.empty() ? command.reading.nodes : command.dataset;
  if (dataset.empty())
    return absl::InvalidArgumentError("DATASET is required, or --nodes and --edges");
  ASSIGN_OR_RETURN(
      const Dataset data,
      BenchmarkClient({.read_options = command.reading}).LoadDataset(dataset, PrintDownload));
  std::cout << AlignColumns(ListStatistics(data));
  if (!data.notes.empty()) std::cout << '\n';
  for (const std::string& note : data.notes) std::cout << SanitizeLine(note) << '\n';
  if (!data.warnings.empty()) std::cout << '\n';
  for (const std::string& warning : data.warnings)
    std::cout << "Warning: " << SanitizeLine(warning) << '\n';
  return ExitCode::kOk;
}

}  // namespace

Command MakeInspectCommand() {
  const auto options = std::make_shared<InspectOptions>();
  return {"inspect", "Describe a dataset, and how its files were read",
          AppendReadArguments({{"DATASET", &options->dataset, "", "A name or a path"}},
                              options->reading),
          [options] { return ExecuteInspect(*options); }};
}

}  // namespace augbench
