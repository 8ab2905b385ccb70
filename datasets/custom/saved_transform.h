#ifndef DATASETS_CUSTOM_SAVED_TRANSFORM_H_
#define DATASETS_CUSTOM_SAVED_TRANSFORM_H_

#include "absl/status/statusor.h"
#include "datasets/preprocessing.h"
#include "datasets/raw_features.h"

namespace augbench {

// Returns new data with the features and edge weights that `transform` gave the data that it was
// fitted to. It warns of columns, categories and empty cells that the transform does not know, and
// fails if a column or the edge weights are missing.
absl::StatusOr<Dataset> ApplySavedTransform(const FeatureTransform& transform, RawDataset raw);

}  // namespace augbench

#endif  // DATASETS_CUSTOM_SAVED_TRANSFORM_H_
