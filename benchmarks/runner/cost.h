#ifndef BENCHMARKS_RUNNER_COST_H_
#define BENCHMARKS_RUNNER_COST_H_

#include "benchmarks/grid/experiment_config.h"
#include "benchmarks/runner/data_size.h"

namespace augbench {

// Estimates the time of one of the cell's runs on one core. The error can be a factor of five.
double EstimateRunSeconds(const ExperimentConfig& cell, const DataSize& size);

}  // namespace augbench

#endif  // BENCHMARKS_RUNNER_COST_H_
