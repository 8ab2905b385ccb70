// Validates a request to `tune` before anything is trained or stored.

#ifndef BENCHMARKS_SEARCH_STUDY_PLAN_H_
#define BENCHMARKS_SEARCH_STUDY_PLAN_H_

#include <optional>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "absl/time/time.h"
#include "benchmarks/search/search_space.h"
#include "benchmarks/search/tuner.h"

namespace augbench {

struct TuneRequest {
  std::string dataset;                // a name or a path
  std::optional<std::string> metric;  // default: the dataset's
  ArmSelection selection;
  SearchBudget budget;
  std::optional<absl::Duration> time_limit;    // a deadline, counted from the call
  std::optional<std::string> checkpoint_path;  // where to save the winner, besides the store
};

// What a study will try.
struct StudyPlanned {
  std::vector<std::string> notes;  // on the data, the metric and skipped methods
  std::vector<std::string> initial_candidates;
  std::vector<std::string> methods;
  std::string outer_split;
  // Without a time limit or a number of trials: a rough estimate of the wall-clock time.
  std::optional<absl::Duration> estimated_time;
};

struct StudyResources {
  std::string device;
  int core_count = 1;
  double memory_bytes = 0;
};

struct ResolvedStudy {
  SearchSpace space;
  StudyPlanned plan;
};

// Fails if the request does not suit the data or the resources. `data` must outlive the result.
absl::StatusOr<ResolvedStudy> ResolveStudy(const TuneRequest& request, const Dataset& data,
                                           const Registry& registry,
                                           const StudyResources& resources);

}  // namespace augbench

#endif  // BENCHMARKS_SEARCH_STUDY_PLAN_H_
