#ifndef AUGMENT_GAUG_O_H_
#define AUGMENT_GAUG_O_H_

#include "gnn/spec/spec.h"

namespace augbench {

// Zhao et al. (2021), "Data augmentation for graph neural networks", the original-graph variant. An
// edge predictor and the model are pretrained separately, and then trained jointly: each epoch
// samples a graph from the predictor's scores and minimizes CE + beta * the predictor's loss.
// Evaluation uses the original graph. All epochs run, where the authors use a patience of 100.
MethodSpec GAugO();

}  // namespace augbench

#endif  // AUGMENT_GAUG_O_H_
