#ifndef GNN_RUNTIME_PROCESSOR_H_
#define GNN_RUNTIME_PROCESSOR_H_

#include <string>

namespace augbench {

// Applies ATEN_CPU_CAPABILITY=avx2 or =default, which limits only libtorch's own kernels, to ours
// and to those of MKL and oneDNN. Call it before other threads start and before any kernel runs.
void LimitInstructionSet();

// The processor's name and the instruction set that the kernels use on it: "AMD EPYC, AVX-512".
std::string DescribeProcessor();

}  // namespace augbench

#endif  // GNN_RUNTIME_PROCESSOR_H_
