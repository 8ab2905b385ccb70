#include "gnn/runtime/transfer.h"

#include <ATen/ops/empty.h>

#include <cstring>

#include "gnn/runtime/cuda.h"

namespace augbench {

at::Tensor CopyBytesToDevice(const void* data, int64_t count, const at::TensorOptions& options) {
  at::Tensor tensor = at::empty({count}, options);
  if (count == 0) return tensor;
  if (tensor.is_cuda()) {
    // From pageable memory, CUDA returns once it has staged the data.
    CopyOnStream(tensor.data_ptr(), data, tensor.nbytes());
  } else {
    std::memcpy(tensor.data_ptr(), data, tensor.nbytes());
  }
  return tensor;
}

void Synchronize(c10::Device device) {
  if (device.is_cuda()) WaitForStream();
}

PinnedStagingBuffer::PinnedStagingBuffer(at::IntArrayRef shape, const at::TensorOptions& options)
    : device_(at::empty(shape, options)),
      host_(device_.is_cuda() ? at::empty(shape, options.device(at::kCPU).pinned_memory(true))
                              : device_) {}

void PinnedStagingBuffer::QueueCopyToDevice() const {
  if (device_.is_cuda()) CopyOnStream(device_.data_ptr(), host_.data_ptr(), host_.nbytes());
}

void PinnedStagingBuffer::QueueCopyToHost() const {
  if (device_.is_cuda()) CopyOnStream(host_.data_ptr(), device_.data_ptr(), host_.nbytes());
}

}  // namespace augbench
