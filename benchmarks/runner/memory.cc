#include "benchmarks/runner/memory.h"

#include <algorithm>
#include <map>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_format.h"
#include "datasets/catalog.h"
#include "gnn/spec/resources.h"

namespace augbench {

namespace {

constexpr double kProcessBytes = 300e6;

}  // namespace

MemoryEstimate EstimatePeakMemory(const ExperimentConfig& cell, const DataSize& size,
                                  std::string_view device) {
  const PeakMemory bytes = EstimatePeakMemory(
      {*cell.model, *cell.method, JoinSettings(cell.model_settings, cell.method_settings), size});
  // On a user's data, an inductive model has its own copy of the features, scaled on its training
  // set.
  const bool rescales = cell.model->is_inductive && FindInCatalog(cell.dataset) == nullptr;
  return {cell.dataset, bytes.shared,
          (rescales ? 8 * size.feature_entries : 0) + bytes.host +
              (device == "cpu" ? bytes.device : 0)};
}

double SumMemoryEstimates(std::span<const MemoryEstimate> runs) {
  double total = kProcessBytes;
  std::map<std::string_view, double> shared;
  for (const MemoryEstimate& run : runs) {
    total += run.own;
    shared[run.dataset] = std::max(shared[run.dataset], run.shared);
  }
  for (const auto& [dataset, bytes] : shared) total += bytes;
  return total;
}

absl::Status CheckFitsInMemory(const MemoryEstimate& run, double available) {
  const double needed = SumMemoryEstimates({&run, 1});
  if (needed <= available) return absl::OkStatus();
  return absl::ResourceExhaustedError(
      absl::StrCat("a run needs about ", FormatGigabytes(needed), " of memory, but there is ",
                   FormatGigabytes(available), "; increase --memory to attempt the run"));
}

std::string FormatGigabytes(double bytes) {
  return absl::StrFormat("%.*f GB", bytes < 1e9 ? 2 : 1, bytes / 1e9);
}

}  // namespace augbench
