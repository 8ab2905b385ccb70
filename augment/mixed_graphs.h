#ifndef AUGMENT_MIXED_GRAPHS_H_
#define AUGMENT_MIXED_GRAPHS_H_

#include "gnn/train/task.h"

namespace augbench {

struct GMixupConfig {
  double added_share = 0.15;
  double lambda = 0.01;
  double threshold = 0.2;

  void Bind(OptionBinder& binder) {
    binder.Bind("added_share", added_share, "graphs added, as a fraction of the training graphs", 0,
                10);
    binder.Bind("lambda", lambda,
                "the first class's weight is uniform between half of this and all of it", 0, 1);
    binder.Bind("threshold", threshold,
                "singular values below this times the root of the graphon's size are dropped", 0,
                100);
  }
};

// A task's graphs and training labels, followed by those that G-Mixup adds.
struct MixedGraphs {
  Inputs inputs;
  Examples training;
};

// The added graphs depend on the seed, the settings of `g_mixup` and the training graphs alone.
MixedGraphs AddMixedGraphs(const Task& task);

}  // namespace augbench

#endif  // AUGMENT_MIXED_GRAPHS_H_
