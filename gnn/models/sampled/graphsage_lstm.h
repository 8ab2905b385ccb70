#ifndef GNN_MODELS_SAMPLED_GRAPHSAGE_LSTM_H_
#define GNN_MODELS_SAMPLED_GRAPHSAGE_LSTM_H_

#include "gnn/spec/spec.h"

namespace augbench {

// GraphSAGE on sampled neighbors, with the last output of an LSTM that reads them in their random
// order. It ignores edge weights.
ModelSpec GraphSageLstm();

}  // namespace augbench

#endif  // GNN_MODELS_SAMPLED_GRAPHSAGE_LSTM_H_
