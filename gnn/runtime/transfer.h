// Copies between the host and a device.

#ifndef GNN_RUNTIME_TRANSFER_H_
#define GNN_RUNTIME_TRANSFER_H_

#include <ATen/core/Tensor.h>

#include <span>
#include <vector>

namespace augbench {

at::Tensor CopyBytesToDevice(const void* data, int64_t count, const at::TensorOptions& options);

// Returns a one-dimensional copy of `values` on the device.
template <class T>
at::Tensor CopyToDevice(const std::vector<T>& values, c10::Device device) {
  return CopyBytesToDevice(values.data(), std::ssize(values), at::device(device).dtype<T>());
}

// Synchronizes with the device, and returns the tensor's elements.
template <class T = float>
std::vector<T> CopyToHost(const at::Tensor& tensor) {
  const at::Tensor host = tensor.detach().cpu().contiguous();
  return {host.const_data_ptr<T>(), host.const_data_ptr<T>() + host.numel()};
}

// Blocks until the device has finished all work that this thread queued.
void Synchronize(c10::Device device);

// A small device tensor with a pinned host copy, for exchanging values with a CUDA graph.
class PinnedStagingBuffer {
 public:
  PinnedStagingBuffer(at::IntArrayRef shape, const at::TensorOptions& options);

  template <class T>
  std::span<T> host() const {
    return {host_.data_ptr<T>(), static_cast<size_t>(host_.numel())};
  }
  at::Tensor& device() { return device_; }
  const at::Tensor& device() const { return device_; }

  // These only queue the copy: call Synchronize before accessing the host buffer again.
  void QueueCopyToDevice() const;
  void QueueCopyToHost() const;

 private:
  at::Tensor device_;
  at::Tensor host_;
};

}  // namespace augbench

#endif  // GNN_RUNTIME_TRANSFER_H_
