#ifndef GNN_RUNTIME_CPU_ALLOCATOR_H_
#define GNN_RUNTIME_CPU_ALLOCATOR_H_

namespace augbench {

// Allocates CPU tensors from mimalloc, through a small per-thread cache. The C library returns
// large blocks to the OS, so that every epoch would page-fault its tensors in again.
void InstallCpuAllocator();

}  // namespace augbench

#endif  // GNN_RUNTIME_CPU_ALLOCATOR_H_
