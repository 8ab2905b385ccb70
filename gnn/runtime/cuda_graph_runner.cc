#include "gnn/runtime/cuda_graph_runner.h"

#include "gnn/runtime/cuda.h"

namespace augbench {

void CudaGraphRunner::operator()(absl::FunctionRef<void()> work) {
  // The first call fills caches, which must be neither skipped nor repeated.
  if (!on_gpu_ || !std::exchange(is_warmed_up_, true)) return work();
  if (!graph_) graph_ = CaptureGraph(work);
  graph_ ? graph_() : work();
}

}  // namespace augbench
