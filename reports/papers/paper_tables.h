// The reproduction's tables, its outliers, and the commands that rerun its cells.

#ifndef REPORTS_PAPERS_PAPER_TABLES_H_
#define REPORTS_PAPERS_PAPER_TABLES_H_

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/status.h"
#include "absl/status/statusor.h"
#include "reports/papers/paper_cell.h"
#include "reports/tables/cell_summary.h"
#include "reports/tables/text_table.h"

namespace augbench {

// Estimates the seconds of one run of a cell on one core.
using RunTimeEstimator = std::function<double(const ExperimentConfig&)>;

// One table of a paper, with each model's rows together and our scores above the published ones.
TextTable MakePaperTable(const std::string& subject, std::span<const PaperCell> table,
                         const RunTimeEstimator& estimate);

// An explanation for outliers. It applies to every combination of the listed names.
struct OutlierCause {
  std::vector<std::string> datasets;
  std::vector<std::string> models;
  std::vector<std::string> methods;
  std::string finding;
};

// Reads a JSON list of objects with those four fields.
absl::StatusOr<std::vector<OutlierCause>> CausesFromJson(std::string_view text);

// Lists each far cell under the first cause that applies to it, or as not investigated.
TextTable MakeOutlierTable(std::span<const PaperCell> cells, std::span<const OutlierCause> causes);

// Fails unless the runs are all that some `--seeds` and `--splits` name, as the commands require.
absl::Status CheckComplete(const CellResult& cell);

std::string FormatRerunCommand(const CellResult& cell, const DefaultSettings& defaults);

// Markdown that reruns a table's quickest cell of the paper's own method, and its `vanilla`. Empty
// if the table has no such pair from the CPU.
std::string FormatRerunExample(std::span<const PaperCell> table, const DefaultSettings& defaults);

// Markdown that reruns each measured cell of a table.
std::string FormatRerunListing(std::span<const PaperCell> table, const DefaultSettings& defaults);

}  // namespace augbench

#endif  // REPORTS_PAPERS_PAPER_TABLES_H_
