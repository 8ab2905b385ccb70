#ifndef GNN_GRAPH_FEATURES_H_
#define GNN_GRAPH_FEATURES_H_

#include <ATen/core/Tensor.h>

#include <stdexcept>
#include <vector>

#include "gnn/graph/feature_storage.h"
#include "gnn/graph/message_block.h"
#include "gnn/ops/device_rng.h"

namespace augbench {

// A layer's input: one row per node, accessed through matrix products.
class Features {
 public:
  virtual ~Features() = default;

  virtual at::Tensor Matmul(const at::Tensor& weight) const = 0;

  // Returns the product after dropout on the features. The mask depends only on `rng`.
  virtual at::Tensor MatmulWithDropout(const at::Tensor& weight, double rate,
                                       const DeviceRng& rng) const = 0;

  // Returns the matrix itself. Only a batch's dense features and hidden features support it.
  virtual at::Tensor GetDenseRows() const {
    throw std::logic_error("GetDenseRows requires dense features");
  }

  // Returns features for a caller that reads only the product rows of `block`'s source nodes. The
  // other rows may then hold any finite values.
  virtual const Features& RestrictToSrcNodes(const MessageBlock& /*block*/) const { return *this; }
  // Restricts such features further, to the rows that the block's self loops read.
  virtual const Features& RestrictToDstNodes() const { return *this; }
};

// A dense matrix, such as the output of an earlier layer.
class HiddenFeatures : public Features {
 public:
  explicit HiddenFeatures(at::Tensor rows) : rows_(std::move(rows)) {}

  at::Tensor Matmul(const at::Tensor& weight) const override;
  at::Tensor MatmulWithDropout(const at::Tensor& weight, double rate,
                               const DeviceRng& rng) const override;

  at::Tensor GetDenseRows() const override { return rows_; }

 private:
  at::Tensor rows_;
};

// Per-run cache of X * W, usually the most expensive operation of a forward pass. It is computed
// once per version of the weights: validation and all forward passes of the next step share it, and
// share one backward product.
class InputFeatures : public Features {
 public:
  explicit InputFeatures(const FeatureStorage& storage) : storage_(storage) {}

  // The result is overwritten by the first call after `weight` changes.
  at::Tensor Matmul(const at::Tensor& weight) const override;
  at::Tensor MatmulWithDropout(const at::Tensor& weight, double rate,
                               const DeviceRng& rng) const override;

 private:
  struct Product {
    at::Tensor weight;
    int64_t version;
    at::Tensor value;
  };

  // Allocates an uninitialized product, with its backward function attached.
  at::Tensor AllocateProduct(const at::Tensor& weight, double rate, const DeviceRng& rng) const;

  const FeatureStorage& storage_;
  mutable std::vector<Product> products_;
};

}  // namespace augbench

#endif  // GNN_GRAPH_FEATURES_H_
