#ifndef GNN_TRAIN_TRANSFORM_CHAIN_H_
#define GNN_TRAIN_TRANSFORM_CHAIN_H_

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "gnn/spec/compose.h"
#include "gnn/train/method.h"

namespace augbench {

// A method's transforms in order, each with a random stream of its own.
class TransformChain : public Transform {
 public:
  TransformChain(std::span<const TransformSpec> specs, const Settings& settings) {
    for (const TransformSpec& spec : specs)
      parts_.emplace_back(spec.part_name, spec.create(GetTransformSettings(spec, settings)));
  }

  Batch Apply(Batch batch, const DeviceRng& rng) const override {
    for (const auto& [name, transform] : parts_)
      batch = transform->Apply(std::move(batch),
                               name.empty() ? rng : rng.Child(std::string_view(name)));
    return batch;
  }

 private:
  std::vector<std::pair<std::string, std::unique_ptr<Transform>>> parts_;
};

}  // namespace augbench

#endif  // GNN_TRAIN_TRANSFORM_CHAIN_H_
