#include <cstdio>
#include <cstdlib>
#include <print>

#include "benchmarks/api/client.h"

int main() {
  const augbench::BenchmarkClient client({.store_path = "example.db"});
  const augbench::GridRequest request = {
      .selection = {.datasets = {"synthetic"}, .methods = {"vanilla", "dropedge"}, .seeds = 3}};
  const auto on_progress = [](const augbench::ProgressEvent& event) {
    if (const auto* progress = std::get_if<augbench::RunProgress>(&event))
      std::println(stderr, "{}/{} runs", progress->finished_count, progress->total_count);
  };

  const absl::StatusOr<augbench::GridResult> result = client.RunGrid(request, on_progress);
  if (!result.ok()) {
    std::println(stderr, "{}", result.status().message());
    return EXIT_FAILURE;
  }
  for (const augbench::CellResult& cell : result->cells) {
    const augbench::Summary test = augbench::ComputeSummary(cell.scores);
    std::println("{}: {:.2f} over {} runs", cell.id.method, test.mean, test.n);
  }
  return result->failures.empty() ? EXIT_SUCCESS : EXIT_FAILURE;
}
