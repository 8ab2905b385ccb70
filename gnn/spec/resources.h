// Estimates of the memory and time of a run, from what its model, loader and method declare.

#ifndef GNN_SPEC_RESOURCES_H_
#define GNN_SPEC_RESOURCES_H_

#include "gnn/data/data_size.h"
#include "gnn/spec/spec.h"

namespace augbench {

// What the estimates read. `settings` are the resolved settings of the model and the method.
struct Workload {
  const ModelSpec& model;
  const MethodSpec& method;
  Settings settings;
  DataSize size;
};

// In bytes.
struct PeakMemory {
  double shared = 0;  // on the host, with the other runs on the dataset
  double host = 0;    // the run's own, on the host whatever the device
  double device = 0;  // the run's tensors
};

// Fitted to measured peaks, some of which the tests hold.
PeakMemory EstimatePeakMemory(const Workload& workload);

// The time of one run on one core. An estimate, used to order and shard runs.
double EstimateRunSeconds(const Workload& workload);

}  // namespace augbench

#endif  // GNN_SPEC_RESOURCES_H_
