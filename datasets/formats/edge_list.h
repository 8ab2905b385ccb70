// Conversion of a file's edge list to a dataset's graph or set of graphs.

#ifndef DATASETS_FORMATS_EDGE_LIST_H_
#define DATASETS_FORMATS_EDGE_LIST_H_

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/functional/function_ref.h"
#include "absl/status/statusor.h"
#include "datasets/io/numeric_table.h"
#include "gnn/data/dataset.h"

namespace augbench {

struct EdgeList {
  std::vector<int32_t> sources;
  std::vector<int32_t> targets;
  std::vector<double> weights;  // per edge, finite and not negative; or empty

  int64_t size() const { return std::ssize(sources); }
};

// Builds the list from a two-column table whose node indices start at `first_node`.
absl::StatusOr<EdgeList> MakeEdgeList(NumericTable<int32_t> table, int32_t first_node,
                                      int32_t node_count);

// Sets the dataset's graph and edge weights, and notes the edges dropped from `file`: self loops,
// edges of weight 0, and duplicates, of which the largest weight is kept. Weights are scaled to a
// mean of 1, so that their ratio to a self loop's weight is independent of their unit. Returns the
// mean that they had, or 0 if there are none.
double SetEdges(const EdgeList& edges, int32_t node_count, bool directed, std::string_view file,
                Dataset& data);

// How the rows of a dataset's files map to its nodes and examples.
struct RowMapping {
  std::vector<int32_t> node_of_row;
  std::vector<int32_t> row_of_example;  // in the list of graphs, or of nodes for a node task
  std::vector<int32_t> graph_of_row;    // as a row of the list of graphs; empty for a node task
};

RowMapping MakeIdentityMapping(int32_t node_count);

// Numbers the nodes so that each graph's are consecutive, and sets data.graph_starts. Graphs
// without nodes are left out, with a warning that names `file`. Requires every graph_of_row to lie
// in [0, graph_count).
RowMapping GroupNodesByGraph(std::vector<int32_t> graph_of_row, int32_t graph_count,
                             std::string_view file, Dataset& data);

// Converts the ends of `edges` from rows to nodes. Fails if an edge joins two graphs, or if node
// numbers seem to restart in each graph. `locate` gives an edge's position in its file.
absl::Status MapEdgesToNodes(const RowMapping& mapping, const Dataset& data,
                             absl::FunctionRef<std::string(int64_t edge)> locate, EdgeList& edges);

}  // namespace augbench

#endif  // DATASETS_FORMATS_EDGE_LIST_H_
