#include "datasets/formats/edge_list.h"

#include <algorithm>
#include <functional>
#include <future>
#include <limits>
#include <numeric>
#include <type_traits>
#include <utility>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"
#include "datasets/errors.h"
#include "datasets/io/text.h"

namespace augbench {
namespace {

// Orders by source, and then by descending weight.
struct WeightedSource {
  int32_t source;
  float negated_weight;

  auto operator<=>(const WeightedSource&) const = default;
};

int32_t GetSource(int32_t source) { return source; }
int32_t GetSource(WeightedSource entry) { return entry.source; }

bool HasZeroWeight(const EdgeList& edges, int64_t edge) {
  return !edges.weights.empty() && edges.weights[edge] == 0;
}

// Calls visit(edge, source, target) for each direction of each edge that is not dropped, if the
// target is in [begin, end).
template <class Visitor>
void VisitIncomingEdges(const EdgeList& edges, bool directed, int32_t begin, int32_t end,
                        Visitor visit) {
  // Branching on a random target would be mispredicted half the time, so each block is first
  // filtered without branches.
  constexpr int64_t kBlockSize = 1024;
  std::vector<int64_t> selected(kBlockSize);
  const auto visit_direction = [&](std::span<const int32_t> sources,
                                   std::span<const int32_t> targets) {
    for (int64_t first = 0; first < edges.size(); first += kBlockSize) {
      size_t count = 0;
      for (int64_t edge = first; edge < std::min(first + kBlockSize, edges.size()); ++edge) {
        selected[count] = edge;
        count += static_cast<uint32_t>(targets[edge] - begin) < static_cast<uint32_t>(end - begin);
      }
      for (const int64_t edge : std::span(selected).first(count)) {
        if (sources[edge] == targets[edge] || HasZeroWeight(edges, edge)) continue;
        visit(edge, sources[edge], targets[edge]);
      }
    }
  };
  visit_direction(edges.sources, edges.targets);
  if (!directed) visit_direction(edges.targets, edges.sources);
}

// Scattering edges straight to their rows would miss the cache and the TLB for each one. They go
// first to buckets of this many consecutive nodes, each of which is then sorted within the cache.
constexpr int32_t kBucketWidth = 4096;

// Calls body(begin, end) on two ranges of whole buckets, concurrently if the graph is large.
void RunOnBothHalves(const EdgeList& edges, int32_t node_count,
                     absl::FunctionRef<void(int32_t, int32_t)> body) {
  constexpr int64_t kMinParallelEdges = 100'000;
  const int32_t middle = node_count / 2 / kBucketWidth * kBucketWidth;
  std::future<void> first_half =
      std::async(edges.size() < kMinParallelEdges ? std::launch::deferred : std::launch::async,
                 body, 0, middle);
  body(middle, node_count);
  first_half.get();
}

// Sorts a bucket's entries, whose rows within it are `rows`, and sets the end offset of each row.
template <class Entry>
void SortBucket(std::span<Entry> entries, std::span<const uint16_t> rows, int64_t first_entry,
                std::span<int64_t> row_ends) {
  std::vector<int64_t> next(row_ends.size() + 1);
  for (const uint16_t row : rows) ++next[row + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());
  const std::vector<Entry> unsorted(entries.begin(), entries.end());
  for (size_t i = 0; i < unsorted.size(); ++i) entries[next[rows[i]]++] = unsorted[i];
  for (size_t row = 0; row < row_ends.size(); ++row) {
    std::sort(entries.begin() + (row == 0 ? 0 : next[row - 1]), entries.begin() + next[row]);
    row_ends[row] = first_entry + next[row];
  }
}

// Sorts by target, and then each row. Duplicates remain.
template <class Entry>
std::vector<Entry> SortByTarget(const EdgeList& edges, int32_t node_count, bool directed,
                                std::vector<int64_t>& offsets) {
  std::vector<int64_t> bucket_starts(node_count / kBucketWidth + 2);
  VisitIncomingEdges(edges, directed, 0, node_count, [&](int64_t, int32_t, int32_t target) {
    ++bucket_starts[target / kBucketWidth + 1];
  });
  std::partial_sum(bucket_starts.begin(), bucket_starts.end(), bucket_starts.begin());

  offsets.assign(node_count + 1, 0);
  std::vector<Entry> entries(bucket_starts.back());
  std::vector<uint16_t> rows(entries.size());
  const double max_weight = edges.weights.empty() ? 1 : std::ranges::max(edges.weights);
  RunOnBothHalves(edges, node_count, [&](int32_t begin, int32_t end) {
    std::vector<int64_t> next = bucket_starts;
    VisitIncomingEdges(
        edges, directed, begin, end, [&](int64_t edge, int32_t source, int32_t target) {
          const int64_t index = next[target / kBucketWidth]++;
          rows[index] = target % kBucketWidth;
          if constexpr (std::is_same_v<Entry, WeightedSource>) {
            const auto weight = static_cast<float>(edges.weights[edge] / max_weight);
            entries[index] = {source, -std::max(weight, std::numeric_limits<float>::min())};
          } else {
            entries[index] = source;
          }
        });
    for (int64_t node = begin; node < end; node += kBucketWidth) {
      const int64_t first = bucket_starts[node / kBucketWidth];
      const int64_t count = bucket_starts[node / kBucketWidth + 1] - first;
      SortBucket(std::span(entries).subspan(first, count), std::span(rows).subspan(first, count),
                 first,
                 std::span(offsets).subspan(node + 1, std::min<int64_t>(kBucketWidth, end - node)));
    }
  });
  return entries;
}

// Keeps the first entry of each source in each row.
template <class Entry>
std::vector<Entry> RemoveDuplicates(std::vector<Entry> entries, std::vector<int64_t>& offsets) {
  int64_t kept_count = 0;
  int64_t index = 0;
  for (int64_t& end : std::span(offsets).subspan(1)) {
    for (int32_t previous = -1; index < end; ++index) {
      const int32_t source = GetSource(entries[index]);
      if (std::exchange(previous, source) != source) entries[kept_count++] = entries[index];
    }
    end = kept_count;
  }
  entries.resize(kept_count);
  if (entries.size() < entries.capacity() / 8 * 7) entries.shrink_to_fit();
  return entries;
}

// Returns an empty vector if all weights are equal.
std::vector<float> DivideWeights(std::vector<float> weights, double mean) {
  if (std::ranges::adjacent_find(weights, std::not_equal_to()) == weights.end()) return {};
  for (float& weight : weights) weight = static_cast<float>(weight / mean);
  return weights;
}

std::string DescribeEdges(const EdgeList& edges, const Dataset& data) {
  int64_t self_count = 0;
  int64_t zero_weight_count = 0;
  for (int64_t edge = 0; edge < edges.size(); ++edge) {
    const bool is_self_edge = edges.sources[edge] == edges.targets[edge];
    self_count += is_self_edge;
    zero_weight_count += !is_self_edge && HasZeroWeight(edges, edge);
  }
  const int64_t kept_count = data.graph.entries() / (data.directed ? 1 : 2);
  const int64_t duplicate_count = edges.size() - self_count - zero_weight_count - kept_count;
  std::vector<std::string> dropped;
  if (self_count > 0) dropped.push_back(FormatCount(self_count, "self edge"));
  if (zero_weight_count > 0)
    dropped.push_back(FormatCount(zero_weight_count, "edge") + " of weight 0");
  if (duplicate_count > 0) {
    dropped.push_back(absl::StrCat(
        FormatCount(duplicate_count, data.directed ? "repeat" : "repeated or reversed edge"),
        edges.weights.empty() ? "" : " (the largest weight is kept)"));
  }
  return absl::StrCat("kept ",
                      FormatCount(kept_count, data.directed ? "directed edge" : "undirected edge"),
                      "; dropped ", dropped.empty() ? "none" : absl::StrJoin(dropped, ", "), ".");
}

// Whether no edge has a node index beyond the size of the largest graph, although most rows do and
// several graphs could have edges.
bool HasLocalNodeNumbers(const Dataset& data, const EdgeList& edges) {
  if (edges.size() == 0) return false;
  int32_t max_size = 0;
  int32_t multi_node_count = 0;
  for (int32_t graph = 0; graph < data.examples(); ++graph) {
    const int32_t size = data.graph_starts[graph + 1] - data.graph_starts[graph];
    max_size = std::max(max_size, size);
    multi_node_count += size > 1;
  }
  const int32_t max_row =
      std::max(std::ranges::max(edges.sources), std::ranges::max(edges.targets));
  return multi_node_count > 2 && max_row < max_size && max_size <= data.graph_starts.back() / 2;
}

}  // namespace

absl::StatusOr<EdgeList> MakeEdgeList(NumericTable<int32_t> table, int32_t first_node,
                                      int32_t node_count) {
  RETURN_IF_ERROR(table.CheckColumns(2));
  const std::vector<int32_t> ends = std::move(table.numbers);
  const auto invalid = std::ranges::find_if(
      ends, [&](int32_t node) { return node < first_node || node - first_node >= node_count; });
  if (invalid != ends.end()) {
    return MalformedInputError(table.file, ": line ", (invalid - ends.begin()) / 2 + 1,
                               ": there is no node ", *invalid, "; they run from ", first_node,
                               " to ", node_count - 1 + first_node, " over the whole dataset");
  }
  EdgeList edges{std::vector<int32_t>(ends.size() / 2), std::vector<int32_t>(ends.size() / 2)};
  for (int64_t edge = 0; edge < edges.size(); ++edge) {
    edges.sources[edge] = ends[2 * edge] - first_node;
    edges.targets[edge] = ends[2 * edge + 1] - first_node;
  }
  return edges;
}

double SetEdges(const EdgeList& edges, int32_t node_count, bool directed, std::string_view file,
                Dataset& data) {
  Csr graph{.width = node_count};
  double mean_weight = 0;
  if (edges.weights.empty()) {
    graph.columns = RemoveDuplicates(
        SortByTarget<int32_t>(edges, node_count, directed, graph.offsets), graph.offsets);
  } else {
    std::vector<float> weights;
    for (const auto [source, negated_weight] :
         RemoveDuplicates(SortByTarget<WeightedSource>(edges, node_count, directed, graph.offsets),
                          graph.offsets)) {
      graph.columns.push_back(source);
      weights.push_back(-negated_weight);
    }
    // SortByTarget has divided the weights by their maximum, to fit them in a float.
    const double scaled_mean = std::accumulate(weights.begin(), weights.end(), 0.0) /
                               static_cast<double>(std::max<size_t>(weights.size(), 1));
    mean_weight = scaled_mean * std::ranges::max(edges.weights);
    data.edge_weights = DivideWeights(std::move(weights), scaled_mean);
  }
  data.graph = std::move(graph);
  data.directed = directed;
  data.notes.push_back(absl::StrCat(file, ": ", DescribeEdges(edges, data)));
  return mean_weight;
}

RowMapping MakeIdentityMapping(int32_t node_count) {
  std::vector<int32_t> rows(node_count);
  std::iota(rows.begin(), rows.end(), 0);
  return {.node_of_row = rows, .row_of_example = rows};
}

RowMapping GroupNodesByGraph(std::vector<int32_t> graph_of_row, int32_t graph_count,
                             std::string_view file, Dataset& data) {
  RowMapping mapping{.graph_of_row = std::move(graph_of_row)};
  std::vector<int32_t> next_node(graph_count + 1);
  for (const int32_t graph : mapping.graph_of_row) ++next_node[graph + 1];
  std::partial_sum(next_node.begin(), next_node.end(), next_node.begin());
  data.graph_starts = {0};
  for (int32_t graph = 0; graph < graph_count; ++graph) {
    if (next_node[graph + 1] == next_node[graph]) continue;
    mapping.row_of_example.push_back(graph);
    data.graph_starts.push_back(next_node[graph + 1]);
  }
  for (const int32_t graph : mapping.graph_of_row)
    mapping.node_of_row.push_back(next_node[graph]++);
  if (const int32_t empty_count = graph_count - data.examples(); empty_count > 0) {
    data.warnings.push_back(absl::StrCat(file, ": left out ",
                                         FormatCount(empty_count, "empty graph"), " of ",
                                         graph_count, "; a graph needs a node."));
    for (const int32_t row : mapping.row_of_example) data.example_ids.push_back(absl::StrCat(row));
  }
  return mapping;
}

absl::Status MapEdgesToNodes(const RowMapping& mapping, const Dataset& data,
                             absl::FunctionRef<std::string(int64_t edge)> locate, EdgeList& edges) {
  if (data.task() == TaskKind::kNodes) return absl::OkStatus();
  if (HasLocalNodeNumbers(data, edges)) {
    return MalformedInputError(
        locate(0),
        ": from here on, no edge goes past the size of one graph, so node numbers seem "
        "to restart in each of the ",
        data.examples(), " graphs; number the nodes over the whole set");
  }
  for (int64_t edge = 0; edge < edges.size(); ++edge) {
    int32_t& source = edges.sources[edge];
    int32_t& target = edges.targets[edge];
    if (mapping.graph_of_row[source] != mapping.graph_of_row[target]) {
      return MalformedInputError(locate(edge), ": joins graphs ", mapping.graph_of_row[source] + 1,
                                 " and ", mapping.graph_of_row[target] + 1, ", counting from 1");
    }
    source = mapping.node_of_row[source];
    target = mapping.node_of_row[target];
  }
  return absl::OkStatus();
}

}  // namespace augbench
