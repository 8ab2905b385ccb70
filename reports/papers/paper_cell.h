#ifndef REPORTS_PAPERS_PAPER_CELL_H_
#define REPORTS_PAPERS_PAPER_CELL_H_

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "benchmarks/published/published.h"
#include "benchmarks/stats/significance.h"
#include "reports/tables/cell_summary.h"

namespace augbench {

// A cell of a paper's table, with the summary of its reproduction.
struct PaperCell {
  bool measured() const { return ours != nullptr; }

  const PublishedScore& published_score;
  const ExperimentConfig& protocol;
  const CellSummary* ours = nullptr;
  bool is_truncated = false;  // see Fidelity
};

// Gives each cell the entry that follows its protocol best: with several runs, then the most
// epochs, then the most runs, then on the CPU, where anyone can rerun it. The cells point into both
// arguments.
std::vector<PaperCell> MatchCells(std::span<const PublishedCell> tables,
                                  std::span<const CellSummary> entries);

// Returns the cell of this method in the same table, dataset and model as `cell`, or null. Its
// setting is `setting` if that is given, and otherwise the cell's own or none.
const PaperCell* FindCounterpart(const PaperCell& cell, std::span<const PaperCell> cells,
                                 const std::string& method, const std::string& setting = "");

bool RanOnCpu(const CellResult& cell);

// Whether the score's dataset was available for the reproduction.
bool IsDatasetReproduced(const PublishedScore& published_score);

// Our mean minus the published one, if there are both.
std::optional<double> ComputeGapToPublished(const PaperCell& cell);

// Whether the departure exceeds both two published deviations and 1.5 points, or 3 on graphs.
bool IsOutlier(const PaperCell& cell);

std::string FormatTableName(const PublishedScore& published_score);   // "MH-Aug, Table S3"
std::string FormatMethodName(const PublishedScore& published_score);  // "mixup, alpha=2"
std::string FormatCellName(const PublishedScore& published_score);    // "cora, gcn, mixup, alpha=2"

// The difference between two cells of a table.
struct Contrast {
  // Whether ours has an interval, and neither cell is undertrained.
  bool counts() const { return ours && ours->margin && !undertrained; }

  const PaperCell* cell = nullptr;
  const PaperCell* base = nullptr;
  std::optional<double> published;  // unless the authors ran out of memory
  std::optional<Difference> ours;   // paired, if both were run, and truncated alike
  bool undertrained = false;        // within a budget that we chose, and the authors did not
};

// Selects the pairs of cells to compare. Table names are unique across both papers.
struct ContrastQuery {
  std::vector<std::string> tables;
  std::string method;
  std::vector<std::string> against = {kVanilla};
  std::string dataset;  // all, if empty
  // As for Counterpart.
  std::string setting;
  std::string against_setting;
};

// Returns each such contrast for which the paper has a figure, whether we ran it or not.
std::vector<Contrast> ListContrasts(const ContrastQuery& query, std::span<const PaperCell> cells);

}  // namespace augbench

#endif  // REPORTS_PAPERS_PAPER_CELL_H_
