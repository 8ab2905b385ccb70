#ifndef GNN_LOADER_FULL_BATCH_LOADER_H_
#define GNN_LOADER_FULL_BATCH_LOADER_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Full-batch training: every step uses the same cached batch of the whole graph.
const LoaderSpec& FullBatchLoaderSpec();

}  // namespace augbench

#endif  // GNN_LOADER_FULL_BATCH_LOADER_H_
