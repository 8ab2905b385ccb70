#ifndef REPORTS_PAPERS_TEST_CELLS_H_
#define REPORTS_PAPERS_TEST_CELLS_H_

#include <deque>
#include <string>
#include <vector>

#include "reports/papers/paper_cell.h"

namespace augbench {

// Fake cells of GCN in Mixup's Table 3, each published with a deviation of 0.5.
class FakePaperCells {
 public:
  // Returns our entry, which has a score for each seed on one split. No scores mean not run.
  CellSummary& Add(const std::string& dataset, const std::string& method, double published,
                   const std::vector<double>& scores) {
    figures_.push_back({"mixup", "3", dataset, "gcn", method, "", "accuracy", published, 0.5});
    CellSummary& entry = entries_.emplace_back();
    entry.cell.id = {.dataset = dataset, .split = "standard", .model = "gcn", .method = method};
    for (const double score : scores) {
      entry.cell.scores[{"split", std::ssize(entry.cell.scores)}] = score;
      entry.cell.train_seconds.push_back(60);
    }
    entry.test = ComputeSummary(scores);
    cells_.push_back({figures_.back(), protocol_, scores.empty() ? nullptr : &entry});
    return entry;
  }

  const std::vector<PaperCell>& cells() const { return cells_; }

 private:
  ExperimentConfig protocol_ = {.repeats = std::vector<Repeat>(3)};
  std::deque<PublishedScore> figures_;
  std::deque<CellSummary> entries_;
  std::vector<PaperCell> cells_;
};

}  // namespace augbench

#endif  // REPORTS_PAPERS_TEST_CELLS_H_
