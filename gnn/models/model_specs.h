// Makes the specs of neural models: their options, loaders and default search spaces.

#ifndef GNN_MODELS_MODEL_SPECS_H_
#define GNN_MODELS_MODEL_SPECS_H_

#include <cstdint>
#include <string>
#include <vector>

#include "gnn/spec/config.h"
#include "gnn/spec/spec.h"

namespace augbench {

// A model's specific options, and its defaults for the common ones.
struct ModelDefinition {
  std::string name;
  std::string summary;
  decltype(ModelSpec::create) create;
  ModelConfig model;
  TrainConfig train;
  MiniBatchConfig mini_batch;
  std::vector<Option> options;
  double cost = 1;
};

// A model on nodes that trains full-batch.
ModelSpec MakeFullBatchModelSpec(ModelDefinition definition);

// Like MakeFullBatchModelSpec, with the option `loader` to train on sampled neighbors or subgraphs.
ModelSpec MakeAnyLoaderModelSpec(ModelDefinition definition);

// An inductive model that always trains on that loader's mini-batches, without weight decay.
ModelSpec MakeMiniBatchModelSpec(ModelDefinition definition, const LoaderSpec& loader);

// A model on a set of graphs.
ModelSpec MakeGraphModelSpec(ModelDefinition definition, int64_t batch_size);

}  // namespace augbench

#endif  // GNN_MODELS_MODEL_SPECS_H_
