#include "datasets/custom/npz_dataset.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <initializer_list>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "datasets/custom/class_labels.h"
#include "datasets/custom/given_split.h"
#include "datasets/errors.h"
#include "datasets/formats/edge_list.h"
#include "datasets/formats/labels.h"
#include "datasets/formats/npz_matrix.h"
#include "datasets/formats/sparse_matrix.h"
#include "datasets/io/npy.h"
#include "datasets/io/table.h"
#include "datasets/io/text.h"
#include "gnn/base/file.h"

namespace augbench {
namespace {

namespace fs = std::filesystem;

constexpr int64_t kMaxNodesPerByte = 100;

// A matrix as a list of vectors along one of its axes. An array with a single axis is one vector.
struct VectorList {
  Array<int32_t> array;
  int list_axis = 0;

  bool flat() const { return array.shape.size() != 2; }
  int64_t count() const { return flat() ? 1 : array.shape[list_axis]; }
  int64_t length() const {
    return flat() ? std::ssize(array.elements) : array.shape[1 - list_axis];
  }
  int32_t at(int64_t vector, int64_t i) const {
    if (flat()) return array.elements[i];
    return array.elements[list_axis == 0 ? vector * length() + i : i * count() + vector];
  }
};

class NpzReader {
 public:
  NpzReader(const fs::path& path, std::vector<std::string> arrays, const ReadOptions& options,
            ColumnOptions& columns)
      : path_(path), unread_(std::move(arrays)), options_(options), columns_(columns) {}

  absl::StatusOr<RawDataset> ReadDataset() && {
    std::erase_if(unread_,
                  [&](const std::string& name) { return columns_.IsIgnored(file_, name); });
    ASSIGN_OR_RETURN(const Array<double> labels, ReadLabelArray());
    if (labels.shape.empty() || labels.shape.size() > 2 || labels.elements.empty()) {
      return MakeShapeError(label_name_, labels.shape, "a label for each node or graph");
    }
    label_count_ = static_cast<int32_t>(labels.shape[0]);
    RETURN_IF_ERROR(GroupNodes());
    RETURN_IF_ERROR(ReadEdges());
    RETURN_IF_ERROR(std::ssize(labels.elements) == label_count_ ? SetClassLabels(labels.elements)
                                                                : SetLabelMatrix(labels));
    if (!columns_.is_for_inference()) RETURN_IF_ERROR(ReadSplits());
    RETURN_IF_ERROR(ReadFeatures());
    if (!unread_.empty())
      raw_.data.notes.push_back("Arrays not used: " + FormatList(unread_) + ".");
    return std::move(raw_);
  }

 private:
  int32_t node_count() const { return static_cast<int32_t>(mapping_.node_of_row.size()); }

  bool HasArray(std::string_view name) const { return std::ranges::contains(unread_, name); }

  std::optional<std::string> FindArray(std::initializer_list<std::string_view> names) const {
    const auto found = std::ranges::find_first_of(names, unread_);
    return found == names.end() ? std::nullopt : std::optional<std::string>(*found);
  }

  absl::StatusOr<std::string> RequireArray(std::initializer_list<std::string_view> names) const {
    if (std::optional<std::string> name = FindArray(names)) return *std::move(name);
    return MalformedInputError(path_.string(), ": needs one of the arrays ",
                               absl::StrJoin(names, ", "));
  }

  std::string FormatArrayLocation(std::string_view array) const {
    return absl::StrCat(path_.string(), ": ", array);
  }

  template <class T>
  absl::StatusOr<Array<T>> ReadArray(const std::string& name) {
    std::erase(unread_, name);
    return ReadNpzArray<T>(path_, name);
  }

  // `indptr_name` ends in "indptr". Marks all the arrays of the matrix as read.
  std::string ClaimCsrPrefix(std::string_view indptr_name) {
    const std::string prefix(indptr_name.substr(0, indptr_name.rfind("indptr")));
    for (const char* part : {"indptr", "indices", "shape", "data"})
      std::erase(unread_, prefix + part);
    return prefix;
  }

  absl::Status MakeShapeError(std::string_view name, std::span<const int64_t> shape,
                              std::string_view expected) const {
    return MalformedInputError(FormatArrayLocation(name), ": has the shape (",
                               absl::StrJoin(shape, ", "), "); expected ", expected);
  }

  // Labels are optional for inference. If absent, all are NaN.
  absl::StatusOr<Array<double>> ReadLabelArray() {
    const absl::StatusOr<std::string> name = RequireArray({"y", "node_labels", "labels"});
    label_name_ = name.value_or("y");
    if (name.ok()) return ReadArray<double>(label_name_);
    const std::optional<std::string> counted = FindArray({"batch", "ptr", "x", "node_features"});
    if (!columns_.is_for_inference() || !counted) return name.status();
    ASSIGN_OR_RETURN(const Array<float> array, ReadNpzArray<float>(path_, *counted));
    if (array.shape.empty() || array.elements.empty())
      return MakeShapeError(*counted, array.shape, "at least one row");
    int64_t count = array.shape[0] - (counted == "ptr");
    // Each graph has at least one node, which bounds the graph count.
    if (counted == "batch")
      count = static_cast<int64_t>(
          std::fmax(std::fmin(std::ranges::max(array.elements) + 1.0, array.shape[0]), 1));
    return Array<double>{.shape = {count}, .elements = std::vector<double>(count, NAN)};
  }

  absl::StatusOr<std::vector<int32_t>> ExpandPointers(const std::vector<int32_t>& pointers) const {
    // Isolated nodes occupy no bytes, so a small file could declare an arbitrary node count.
    ASSIGN_OR_RETURN(const int64_t file_size, GetFileSize(path_));
    const int64_t max_node_count = kMaxNodesPerByte * file_size;
    if (std::ssize(pointers) != int64_t{label_count_} + 1 || pointers.front() != 0 ||
        !std::ranges::is_sorted(pointers) || pointers.back() > max_node_count) {
      return MalformedInputError(FormatArrayLocation("ptr"), ": expected ", label_count_,
                                 " + 1 ascending offsets from 0 to "
                                 "at most ",
                                 max_node_count, ", as ", label_name_,
                                 " has a label for each graph");
    }
    std::vector<int32_t> graph_of_row;
    for (int32_t graph = 0; graph < label_count_; ++graph)
      graph_of_row.resize(pointers[graph + 1], graph);
    return graph_of_row;
  }

  absl::Status GroupNodes() {
    const std::optional<std::string> name = FindArray({"batch", "ptr"});
    if (!name) {
      mapping_ = MakeIdentityMapping(label_count_);
      return absl::OkStatus();
    }
    ASSIGN_OR_RETURN(Array<int32_t> array, ReadArray<int32_t>(*name));
    std::erase(unread_, "ptr");
    std::vector<int32_t> graph_of_row = std::move(array.elements);
    if (name == "ptr") {
      ASSIGN_OR_RETURN(graph_of_row, ExpandPointers(graph_of_row));
    }
    if (graph_of_row.empty())
      return MalformedInputError(FormatArrayLocation(*name), ": lists no node");
    const auto [lowest, highest] = std::ranges::minmax(graph_of_row);
    // Otherwise node labels would be accepted as the labels of graphs, nearly all of them empty.
    const bool labels_nodes =
        std::ssize(graph_of_row) == label_count_ && highest < label_count_ / 2;
    if (lowest < 0 || highest >= label_count_ || labels_nodes) {
      return MalformedInputError(FormatArrayLocation(*name), ": has graphs ", lowest, " to ",
                                 highest, ", but ", label_name_, " has ", label_count_,
                                 " labels; expected one for each graph. To classify the "
                                 "nodes instead, remove the arrays batch and ptr");
    }
    mapping_ = GroupNodesByGraph(std::move(graph_of_row), label_count_, file_, raw_.data);
    return absl::OkStatus();
  }

  absl::StatusOr<EdgeList> ReadEdgeArray(const std::string& name) {
    VectorList ends{.list_axis = name == "edges" ? 0 : 1};
    ASSIGN_OR_RETURN(ends.array, ReadArray<int32_t>(name));
    if (ends.flat() || ends.length() != 2) {
      return MakeShapeError(name, ends.array.shape,
                            ends.list_axis == 0 ? "(edges, 2)" : "(2, edges)");
    }
    EdgeList edges;
    for (int64_t edge = 0; edge < ends.count(); ++edge) {
      for (const int32_t node : {ends.at(edge, 0), ends.at(edge, 1)}) {
        if (node >= 0 && node < node_count()) continue;
        return MalformedInputError(FormatArrayLocation(name), ": edge ", edge, " ends at node ",
                                   node, ", but the nodes run from 0 to ", node_count() - 1);
      }
      edges.sources.push_back(ends.at(edge, 0));
      edges.targets.push_back(ends.at(edge, 1));
    }
    if (!HasArray("edge_weight")) return edges;
    ASSIGN_OR_RETURN(Array<double> weights, ReadArray<double>("edge_weight"));
    if (std::ssize(weights.elements) != edges.size() ||
        !std::ranges::all_of(weights.elements, [](double weight) { return weight >= 0; })) {
      return MalformedInputError(FormatArrayLocation("edge_weight"),
                                 ": expected a weight of 0 or more for each of ",
                                 FormatCount(edges.size(), "edge"));
    }
    edges.weights = std::move(weights.elements);
    return edges;
  }

  absl::StatusOr<EdgeList> ReadAdjacencyMatrix(const std::string& prefix) {
    ASSIGN_OR_RETURN(Csr matrix, ReadNpzCsr(path_, prefix));
    if (matrix.width != node_count() || matrix.height() != node_count()) {
      return MakeShapeError(
          GetMatrixName(prefix), {{matrix.height(), matrix.width}},
          absl::StrCat("a row and a column for each of ", node_count(), " nodes"));
    }
    EdgeList edges{.targets = std::move(matrix.columns)};
    for (int32_t row = 0; row < node_count(); ++row)
      edges.sources.resize(matrix.offsets[row + 1], row);
    raw_.data.benchmark_layout = true;
    return edges;
  }

  absl::Status ReadEdges() {
    ASSIGN_OR_RETURN(std::string name,
                     RequireArray({"edge_index", "edges", "adj_indptr", "adj_matrix.indptr"}));
    const bool is_matrix = name.ends_with("indptr");
    ASSIGN_OR_RETURN(EdgeList edges,
                     is_matrix ? ReadAdjacencyMatrix(ClaimCsrPrefix(name)) : ReadEdgeArray(name));
    if (is_matrix) name = "adj";
    const auto locate = [&](int64_t edge) {
      return absl::StrCat(FormatArrayLocation(name), ": edge ", edge);
    };
    RETURN_IF_ERROR(MapEdgesToNodes(mapping_, raw_.data, locate, edges));
    raw_.mean_edge_weight = SetEdges(edges, node_count(), options_.directed, name, raw_.data);
    return absl::OkStatus();
  }

  // A negative label means unlabeled, unless that would leave only one class.
  absl::Status SetClassLabels(std::span<const double> labels) {
    const bool verbatim = columns_.IsCategorical(file_, label_name_);
    std::set<double> classes;
    for (const double label : labels) {
      if (label >= 0 && classes.size() < 2) classes.insert(label);
    }
    const bool is_signed = classes.size() == 1 && std::ranges::contains(labels, -1);
    if (is_signed && !verbatim) {
      raw_.data.warnings.push_back(
          absl::StrCat(file_, ": ", label_name_,
                       " has one class besides -1, so -1 is read as a second class and "
                       "not as unlabeled."));
    }
    const auto get_label = [&](int32_t example) {
      const double label = labels[mapping_.row_of_example[example]];
      return label >= 0 || verbatim || (is_signed && label == -1) ? FormatReal(label) : "";
    };
    const auto locate = [&](int32_t example) {
      return absl::StrCat(FormatArrayLocation(label_name_), "[", mapping_.row_of_example[example],
                          "]");
    };
    return SetLabels({.example_count = raw_.data.examples(),
                      .get_label = get_label,
                      .locate = locate,
                      .location = FormatArrayLocation(label_name_),
                      .column = label_name_,
                      .verbatim = verbatim,
                      .is_for_inference = columns_.is_for_inference()},
                     options_.unlabeled, raw_.data);
  }

  absl::Status SetLabelMatrix(const Array<double>& labels) {
    const int64_t width = labels.shape[1];
    if (width > kMaxClasses) {
      return MakeShapeError(label_name_, labels.shape,
                            absl::StrCat("at most ", kMaxClasses, " classes"));
    }
    std::vector<double> classes(label_count_, NAN);
    bool is_one_hot = true;
    for (int64_t i = 0; i < std::ssize(labels.elements); ++i) {
      if (labels.elements[i] == 1) {
        is_one_hot &= std::isnan(std::exchange(classes[i / width], i % width));
      } else if (std::abs(labels.elements[i]) > 0) {
        return MalformedInputError(FormatArrayLocation(label_name_),
                                   ": has a column for each class, so it must hold only 0 and 1");
      }
    }
    Dataset& data = raw_.data;
    if (is_one_hot) {
      data.notes.push_back(label_name_ +
                           " is one-hot: one class an example, and none for a row of 0.");
      return SetClassLabels(classes);
    }
    if (data.task() == TaskKind::kGraphs ||
        std::ranges::any_of(labels.elements, [](double value) { return std::isnan(value); })) {
      return MalformedInputError(FormatArrayLocation(label_name_),
                                 ": has several labels in a row, which is supported only "
                                 "for the nodes of one graph, and without NaN");
    }
    data.classes = static_cast<int32_t>(width);
    for (int32_t label = 0; label < data.classes; ++label)
      data.class_names.push_back(absl::StrCat(label));
    data.label_sets = std::vector<uint8_t>(labels.elements.begin(), labels.elements.end());
    return absl::OkStatus();
  }

  // Reads a mask for each split, or one list of indices.
  absl::StatusOr<VectorList> ReadMasks(const std::string& name) {
    VectorList masks{.list_axis = name.ends_with("masks") ? 0 : 1};
    ASSIGN_OR_RETURN(masks.array, ReadArray<int32_t>(name));
    std::vector<int32_t>& elements = masks.array.elements;
    const auto is_bit = [](int32_t value) { return value == 0 || value == 1; };
    if (masks.flat() && !name.contains("mask") &&
        (masks.length() != label_count_ || !std::ranges::all_of(elements, is_bit))) {
      for (const int32_t index : std::exchange(elements, std::vector<int32_t>(label_count_))) {
        if (index < 0 || index >= label_count_) {
          return MalformedInputError(FormatArrayLocation(name), ": holds ", index,
                                     "; expected 0 to ", label_count_ - 1);
        }
        elements[index] = 1;
      }
    }
    if (masks.length() != label_count_) masks.list_axis = 1 - masks.list_axis;
    if (masks.length() == label_count_ && masks.count() > 0) return masks;
    return MakeShapeError(name, masks.array.shape,
                          absl::StrCat("a mask of ", label_count_, " examples for each split"));
  }

  absl::Status ReadSplits() {
    std::array<std::optional<VectorList>, 3> lists;
    int64_t split_count = 0;
    const bool has_train_array = HasArray("train");
    for (const std::string& name : std::vector(unread_)) {
      const std::optional<SplitSet> set = ParseMaskName(name);
      // Without other masks, an array named "val" may hold any values.
      if (!set || lists[std::to_underlying(*set)] || (ParseSplitSet(name) && !has_train_array))
        continue;
      ASSIGN_OR_RETURN(VectorList list, ReadMasks(name));
      if (list.count() > 1 && split_count > 1 && list.count() != split_count) {
        return MakeShapeError(name, list.array.shape,
                              absl::StrCat("masks of ", split_count, " splits"));
      }
      split_count = std::max(split_count, list.count());
      lists[std::to_underlying(*set)] = std::move(list);
    }
    for (int64_t split = 0; split < split_count; ++split) {
      SplitMasks masks;
      for (size_t set = 0; set < lists.size(); ++set) {
        if (!lists[set]) continue;
        for (const int32_t row : mapping_.row_of_example) {
          masks[set].push_back(lists[set]->at(split % lists[set]->count(), row) != 0);
        }
      }
      RETURN_IF_ERROR(AnnotateStatus(FormatArrayLocation(absl::StrCat("split ", split)),
                                     AddSplitFromMasks(masks, raw_.data)));
    }
    return absl::OkStatus();
  }

  absl::Status ReadSparseFeatures(const std::string& prefix) {
    const std::string name = GetMatrixName(prefix);
    ASSIGN_OR_RETURN(const FeatureMatrix matrix, ReadNpzFeatures(path_, prefix, node_count()));
    if (!std::ranges::is_sorted(mapping_.node_of_row)) {
      return MalformedInputError(FormatArrayLocation(name),
                                 ": is sparse, so batch must list each graph's nodes together");
    }
    AppendSparseColumns(file_, name, matrix, RawColumn::Kind::kNumber, raw_.features);
    return absl::OkStatus();
  }

  absl::Status ReadFeatures() {
    const std::optional<std::string> name = FindArray(
        {"x", "node_features", "attr_matrix", "attr_indptr", "attr_matrix.indptr", "x_indptr"});
    if (!name) return absl::OkStatus();
    if (name->ends_with("indptr")) return ReadSparseFeatures(ClaimCsrPrefix(*name));
    ASSIGN_OR_RETURN(const Array<double> matrix, ReadArray<double>(*name));
    if (matrix.shape.empty() || matrix.shape[0] != node_count() ||
        std::ssize(matrix.elements) / node_count() > kMaxFeatures) {
      return MakeShapeError(
          *name, matrix.shape,
          absl::StrCat(node_count(), " rows of at most ", kMaxFeatures, " features"));
    }
    AppendMatrixColumns(file_, *name, matrix.elements, mapping_.node_of_row, raw_.features);
    return absl::OkStatus();
  }

  const fs::path& path_;
  const std::string file_ = path_.filename().string();
  std::vector<std::string> unread_;
  const ReadOptions& options_;
  ColumnOptions& columns_;
  std::string label_name_;
  int32_t label_count_ = 0;  // of nodes, or of graphs with the empty ones
  RowMapping mapping_;
  RawDataset raw_;
};

}  // namespace

absl::StatusOr<TaskKind> GetNpzTask(const fs::path& path) {
  ASSIGN_OR_RETURN(const std::vector<std::string> arrays, ListNpzArrays(path));
  return std::ranges::contains(arrays, "batch") || std::ranges::contains(arrays, "ptr")
             ? TaskKind::kGraphs
             : TaskKind::kNodes;
}

bool IsCsrNpz(const fs::path& path) {
  const std::vector<std::string> arrays = ListNpzArrays(path).value_or(std::vector<std::string>());
  return std::ranges::contains(arrays, "adj_indptr") ||
         std::ranges::contains(arrays, "adj_matrix.indptr");
}

absl::StatusOr<RawDataset> ReadNpzDataset(const fs::path& path, const ReadOptions& options,
                                          ColumnOptions& columns) {
  ASSIGN_OR_RETURN(std::vector<std::string> arrays, ListNpzArrays(path));
  return NpzReader(path, std::move(arrays), options, columns).ReadDataset();
}

}  // namespace augbench
