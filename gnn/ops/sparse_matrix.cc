#include "gnn/ops/sparse_matrix.h"

#include "gnn/ops/rows.h"
#include "gnn/runtime/launch.h"
#include "gnn/runtime/transfer.h"

namespace augbench {

DeviceCsr::DeviceCsr(const std::shared_ptr<const Csr>& host, c10::Device device)
    : memory_(host),
      view_{host->offsets.data(), host->columns.data(), host->height(), host->width,
            host->entries()} {
  if (device.is_cpu()) return;
  const auto copies = std::make_shared<std::pair<at::Tensor, at::Tensor>>(
      CopyToDevice(host->offsets, device), CopyToDevice(host->columns, device));
  view_.offsets = GetDataPointer<int64_t>(copies->first);
  view_.columns = GetDataPointer<int32_t>(copies->second);
  memory_ = copies;
}

Pattern::Pattern(std::shared_ptr<const Csr> host, c10::Device device)
    : host_(std::move(host)), device_(device), csr_(host_, device) {}

const Pattern::Transposed& Pattern::transposed() const {
  const std::scoped_lock lock(mutex_);
  if (!transposed_.origin.defined()) {
    TransposedCsr host = Transpose(*host_);
    transposed_ = {DeviceCsr(std::make_shared<Csr>(std::move(host.csr)), device_),
                   CopyToDevice(host.origin, device_)};
    Synchronize(device_);  // other threads read it on their own streams
  }
  return transposed_;
}

SparseMatrix::SparseMatrix(std::shared_ptr<const Pattern> pattern, at::Tensor values)
    : pattern_(std::move(pattern)), values_(std::move(values)) {
  TORCH_CHECK(values_.dim() == 2 && values_.size(0) == pattern_->view().entries,
              "values has shape ", values_.sizes(), ", expected a matrix of ",
              pattern_->view().entries, " rows");
}

const at::Tensor& SparseMatrix::transposed_values() const {
  if (!transposed_values_->defined()) {
    *transposed_values_ = GatherRows(values_.detach(), pattern_->transposed().origin);
  }
  return *transposed_values_;
}

}  // namespace augbench
