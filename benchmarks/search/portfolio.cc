#include "benchmarks/search/portfolio.h"

namespace augbench {

namespace {

const std::vector<std::string> kMethods = {"dropedge", "dropnode", "feature_mask",
                                           "mixup",    "uda",      "mhaug"};

// The two kinds of network that Luo et al. (2024) found best: plain, wide and strongly regularized
// ones, and deeper ones with a norm, residual connections and a linear classifier.
Settings MakePlainNetwork(int layers, int hidden, double dropout, double weight_decay,
                          Settings more = {}) {
  return JoinSettings(std::move(more), {{"layers", layers},
                                        {"hidden", hidden},
                                        {"dropout", dropout},
                                        {"weight_decay", weight_decay}});
}

Settings MakeResidualNetwork(int layers, int hidden, double dropout, const char* norm,
                             Settings more = {}) {
  return JoinSettings(
      std::move(more),
      MakePlainNetwork(layers, hidden, dropout, /*weight_decay=*/0,
                       {{"norm", norm}, {"residual", true}, {"classifier", "linear"}}));
}

// GraphSAGE's map of the node itself is a linear residual connection, so it needs no second one.
Settings MakeSageNetwork(int layers, int hidden, double dropout, const char* norm,
                         Settings more = {}) {
  more["residual"] = false;
  return MakeResidualNetwork(layers, hidden, dropout, norm, std::move(more));
}

Portfolio MakeNodePortfolio() {
  return {
      .models = {"gcn", "graphsage", "gat"},
      .baselines = {"gbdt", "mlp"},
      .methods = kMethods,
      .entries = {{"gcn"},
                  {"graphsage"},
                  {"graphsage", MakeSageNetwork(4, 64, 0.3, "layer", {{"input_projection", true}})},
                  {"gcn", MakeResidualNetwork(4, 64, 0.2, "batch")},
                  {"gcn", MakePlainNetwork(2, 64, 0.5, 5e-4, {{"input_dropout", 0.5}})},
                  {"gcn", MakeResidualNetwork(10, 64, 0.2, "batch")},
                  {"gcn", MakePlainNetwork(2, 256, 0.7, 5e-4, {{"lr", 0.005}})},
                  {"gcn", MakeResidualNetwork(6, 128, 0.3, "batch", {{"input_projection", true}})},
                  {"gcn",
                   MakePlainNetwork(4, 256, 0.2, 1e-3, {{"lr", 0.005}, {"classifier", "linear"}})},
                  {"gcn",
                   MakeResidualNetwork(3, 128, 0.5, "layer", {{"lr", 0.003}, {"residual", false}})},
                  {"graphsage", MakeSageNetwork(8, 64, 0.2, "batch")},
                  {"gat"},
                  {"gat", MakeResidualNetwork(3, 64, 0.3, "layer", {{"heads", 1}})},
                  {"gbdt"},
                  {"gbdt", {{"leaves", 63}, {"min_leaf_size", 20}}},
                  {"mlp"},
                  {"mlp", MakePlainNetwork(3, 128, 0.3, 0, {{"lr", 0.003}})}},
      .ranges = {{"layers", {1, 2, 3, 4, 6, 8, 10, 12, 15}},
                 {"hidden", {16, 32, 64, 128, 256, 512}},
                 {"norm", {"none", "layer", "batch"}},
                 {"residual", {false, true}},
                 {"classifier", {"none", "linear"}},
                 {"input_projection", {false, true}},
                 {"lr", {0.001, 0.003, 0.01, 0.03}},
                 {"dropout", {0.0, 0.2, 0.3, 0.5, 0.7}},
                 {"input_dropout", {0.0, 0.2, 0.5}},
                 {"weight_decay", {0.0, 5e-5, 5e-4, 2e-3}}}};
}

// Early stopping replaces the papers' schedule of learning rates.
Settings MakeGraphNetwork(int layers, int hidden, double lr, Settings more = {}) {
  return JoinSettings(std::move(more), {{"layers", layers},
                                        {"hidden", hidden},
                                        {"lr", lr},
                                        {"batch_size", 32},
                                        {"dropout", 0.2},
                                        {"halve_lr_every", 0}});
}

Portfolio MakeGraphPortfolio() {
  return {.models = {"gcn", "gin"},
          .baselines = {"gbdt"},
          .methods = kMethods,
          .entries = {{"gcn"},
                      {"gin"},
                      {"gcn", MakeGraphNetwork(3, 64, 0.003)},
                      {"gin", MakeGraphNetwork(2, 64, 0.003, {{"readout", "mean"}})},
                      {"gcn", MakeGraphNetwork(4, 64, 0.003, {{"readout", "sum"}})},
                      {"gin", MakeGraphNetwork(4, 64, 0.001)},
                      {"gcn", MakeGraphNetwork(2, 128, 0.003, {{"degree_feature", "one_hot"}})},
                      {"gin", MakeGraphNetwork(2, 128, 0.001, {{"degree_feature", "one_hot"}})},
                      {"gbdt"},
                      {"gbdt", {{"leaves", 63}, {"min_leaf_size", 2}}}},
          .ranges = {{"layers", {1, 2, 3, 4, 6}},
                     {"hidden", {32, 64, 128, 256}},
                     {"readout", {"sum", "mean"}},
                     {"degree_feature", {"scalar", "one_hot"}},
                     {"batch_size", {16, 32, 128}},
                     {"lr", {0.0003, 0.001, 0.003, 0.01}},
                     {"dropout", {0.0, 0.2, 0.5}},
                     {"weight_decay", {0.0, 1e-4, 1e-3}}}};
}

}  // namespace

const Portfolio& GetPortfolio(TaskKind task) {
  static const Portfolio kNodes = MakeNodePortfolio();
  static const Portfolio kGraphs = MakeGraphPortfolio();
  return task == TaskKind::kNodes ? kNodes : kGraphs;
}

}  // namespace augbench
