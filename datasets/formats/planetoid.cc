#include "datasets/formats/planetoid.h"

#include <algorithm>
#include <numeric>
#include <string>
#include <utility>
#include <vector>

#include "absl/strings/ascii.h"
#include "absl/strings/numbers.h"
#include "absl/strings/str_split.h"
#include "absl/strings/strip.h"
#include "datasets/errors.h"
#include "datasets/formats/sparse_matrix.h"
#include "datasets/io/npy.h"
#include "datasets/io/pickle.h"
#include "gnn/base/file.h"

namespace augbench {
namespace {

using Kind = PickleValue::Kind;

constexpr int64_t kMaxFileBytes = int64_t{1} << 30;
constexpr int32_t kValidationNodes = 500;

struct Labels {
  std::vector<int32_t> of_row;
  int32_t classes = 0;
};

struct Adjacency {
  std::vector<Edge> edges;  // ends are not negative
  int64_t listed_nodes = 0;
};

std::vector<int64_t> ToIntegers(const PickleValue& tuple) {
  std::vector<int64_t> integers;
  integers.reserve(tuple.items.size());
  for (const PickleValue* item : tuple.items) integers.push_back(item->integer);
  return integers;
}

// An array's state is (version, shape, dtype, Fortran order, bytes). A dtype is made from a code
// such as "f4", and the second part of its state is the byte order.
template <class T>
absl::StatusOr<Array<T>> ToArray(const PickleValue& value) {
  if (value.text != "numpy.core.multiarray\n_reconstruct")
    return MalformedInputError("is not a NumPy array");
  const PickleValue& state = *value.state;
  const PickleValue& type = state.GetItem(2);
  ASSIGN_OR_RETURN(const auto decoder,
                   ElementDecoder<T>::CreateDecoder(
                       absl::StrCat(type.state->GetItem(1).text, type.arguments->GetItem(0).text)));
  Array<T> array{.shape = ToIntegers(state.GetItem(1))};
  const std::string_view bytes = state.GetItem(4).text;
  ASSIGN_OR_RETURN(const int64_t count,
                   CountElements(array.shape, decoder.element_size, std::ssize(bytes)));
  array.elements.reserve(count);
  RETURN_IF_ERROR(decoder.append(bytes, array.elements));
  if (state.GetItem(3).integer != 0) RETURN_IF_ERROR(ConvertFromFortranOrder(array));
  return array;
}

bool IsNode(const PickleValue* value) {
  return value->kind == Kind::kInteger && value->integer >= 0;
}

absl::StatusOr<FeatureMatrix> ToFeatures(const PickleValue& matrix) {
  if (matrix.text != "scipy.sparse.csr\ncsr_matrix")
    return MalformedInputError("is not a SciPy CSR matrix");
  const PickleValue& fields = *matrix.state;
  ASSIGN_OR_RETURN(auto indptr,
                   AnnotateStatus("indptr", ToArray<int64_t>(fields.FindValue("indptr"))));
  ASSIGN_OR_RETURN(auto indices,
                   AnnotateStatus("indices", ToArray<int32_t>(fields.FindValue("indices"))));
  ASSIGN_OR_RETURN(auto data, AnnotateStatus("data", ToArray<float>(fields.FindValue("data"))));
  ASSIGN_OR_RETURN(Csr positions,
                   MakeCheckedCsr(ToIntegers(fields.FindValue("_shape")),
                                  std::move(indptr.elements), std::move(indices.elements)));
  return MakeFeatureMatrix(std::move(positions), std::move(data.elements));
}

// Converts one-hot rows to labels. A row's label is the column of its first largest value.
absl::StatusOr<Labels> ToLabels(const PickleValue& array) {
  ASSIGN_OR_RETURN(const auto one_hot, ToArray<float>(array));
  if (one_hot.shape.size() != 2 || one_hot.shape[0] < 1 || one_hot.shape[1] < 2) {
    return MalformedInputError(
        "must have a row for each node and a column for each of two or more classes");
  }
  Labels labels{.classes = static_cast<int32_t>(one_hot.shape[1])};
  for (auto row = one_hot.elements.begin(); row != one_hot.elements.end(); row += labels.classes) {
    labels.of_row.push_back(
        static_cast<int32_t>(std::max_element(row, row + labels.classes) - row));
  }
  return labels;
}

absl::StatusOr<Adjacency> ToAdjacency(const PickleValue& mapping) {
  if (mapping.kind != Kind::kDict && mapping.text != "collections\ndefaultdict") {
    return MalformedInputError("is not a mapping of nodes to their neighbors");
  }
  Adjacency adjacency;
  for (size_t index = 0; index < mapping.items.size(); index += 2) {
    const PickleValue& node = mapping.GetItem(index);
    const PickleValue& list = mapping.GetItem(index + 1);
    if (!IsNode(&node) || list.kind != Kind::kSequence ||
        !std::ranges::all_of(list.items, IsNode)) {
      return MalformedInputError("entry ", index / 2,
                                 " is not a node's number with a list of such numbers");
    }
    // Many nodes can share one list, so the pickle's length alone does not bound the edges.
    if (adjacency.edges.size() + list.items.size() > kMaxPickleOpcodes) {
      return MalformedInputError("has more than the limit of ", kMaxPickleOpcodes, " edges");
    }
    for (const PickleValue* neighbor : list.items) {
      adjacency.edges.push_back(
          {static_cast<int32_t>(node.integer), static_cast<int32_t>(neighbor->integer)});
    }
    ++adjacency.listed_nodes;
  }
  return adjacency;
}

template <class T>
absl::StatusOr<T> ReadPickleFile(const std::string& path,
                                 absl::StatusOr<T> (*convert)(const PickleValue&)) {
  ASSIGN_OR_RETURN(const std::string bytes, ReadFile(path, kMaxFileBytes));
  T result;
  RETURN_IF_ERROR(AnnotateStatus(path, ReadPickle(bytes, [&](const PickleValue& value) {
                                   ASSIGN_OR_RETURN(result, convert(value));
                                   return absl::OkStatus();
                                 })));
  return result;
}

// The features and labels of some nodes: the files allx and ally, or tx and ty.
struct Part {
  FeatureMatrix features;
  Labels labels;

  int32_t rows() const { return features.positions.height(); }
};

absl::StatusOr<Part> ReadPart(const std::string& prefix) {
  Part part;
  ASSIGN_OR_RETURN(part.features, ReadPickleFile(prefix + "x", ToFeatures));
  ASSIGN_OR_RETURN(part.labels, ReadPickleFile(prefix + "y", ToLabels));
  if (std::ssize(part.labels.of_row) != part.rows()) {
    return MalformedInputError(prefix, "y: has ", part.labels.of_row.size(), " rows, but ", prefix,
                               "x has ", part.rows());
  }
  return part;
}

// Returns, for each node from `first` on, its row among the test rows, or -1.
absl::StatusOr<std::vector<int32_t>> ReadTestRows(const std::string& path, int32_t first,
                                                  int32_t nodes, int32_t rows) {
  ASSIGN_OR_RETURN(const std::string text, ReadFile(path, kMaxFileBytes));
  std::vector<int32_t> row_of_node(nodes - first, -1);
  int32_t row = 0;
  for (const std::string_view line : absl::StrSplit(
           absl::StripTrailingAsciiWhitespace(absl::StripPrefix(text, "\xEF\xBB\xBF")), '\n')) {
    int32_t node = 0;
    if (!absl::SimpleAtoi(line, &node) || node < first || node >= nodes ||
        row_of_node[node - first] >= 0) {
      return MalformedInputError(path, ": line ", row + 1, ": expected a node from ", first, " to ",
                                 nodes - 1, " that is not listed yet");
    }
    row_of_node[node - first] = row++;
  }
  if (row != rows)
    return MalformedInputError(path, ": lists ", row, " nodes for ", rows, " rows of tx");
  return row_of_node;
}

absl::StatusOr<Csr> ReadGraph(const std::string& path, int32_t described_nodes) {
  ASSIGN_OR_RETURN(const Adjacency adjacency, ReadPickleFile(path, ToAdjacency));
  const auto nodes =
      static_cast<int32_t>(std::max<int64_t>(adjacency.listed_nodes, described_nodes));
  for (const auto [source, target] : adjacency.edges) {
    if (std::max(source, target) >= nodes) {
      return MalformedInputError(path, ": has an edge from ", source, " to ", target, ", but only ",
                                 nodes, " nodes");
    }
  }
  return BuildUndirectedGraph(nodes, adjacency.edges);
}

// The first nodes, as many as y has rows, are for training, and the next 500 for validation.
absl::StatusOr<Split> ReadTrainAndValidation(const std::string& path, int32_t rows) {
  ASSIGN_OR_RETURN(const Labels labels, ReadPickleFile(path, ToLabels));
  const auto train = static_cast<int32_t>(labels.of_row.size());
  if (train >= rows)
    return MalformedInputError(path, ": leaves none of ally's ", rows, " rows for validation");
  Split split{.train = std::vector<int32_t>(train),
              .validation = std::vector<int32_t>(std::min(kValidationNodes, rows - train))};
  std::iota(split.train.begin(), split.train.end(), 0);
  std::iota(split.validation.begin(), split.validation.end(), train);
  return split;
}

void AppendRow(const FeatureMatrix& from, int32_t row, FeatureMatrix& to) {
  const std::span<const int32_t> columns = from.positions.row(row);
  const auto values = from.values.begin() + from.positions.offsets[row];
  to.positions.columns.insert(to.positions.columns.end(), columns.begin(), columns.end());
  to.values.insert(to.values.end(), values, values + std::ssize(columns));
}

}  // namespace

absl::StatusOr<Dataset> ReadPlanetoid(const std::filesystem::path& stem) {
  const std::string prefix = stem.string() + ".";
  ASSIGN_OR_RETURN(Part known, ReadPart(prefix + "all"));
  ASSIGN_OR_RETURN(const Part test, ReadPart(prefix + "t"));
  if (test.features.positions.width != known.features.positions.width ||
      test.labels.classes != known.labels.classes) {
    return MalformedInputError(prefix, "tx and ty: do not have the columns of allx and ally");
  }
  const int32_t first_test = known.rows();
  Dataset dataset;
  dataset.benchmark_layout = true;
  auto& features = dataset.features.emplace<FeatureMatrix>(std::move(known.features));
  dataset.labels = std::move(known.labels.of_row);
  dataset.classes = known.labels.classes;
  ASSIGN_OR_RETURN(dataset.graph, ReadGraph(prefix + "graph", first_test + test.rows()));
  ASSIGN_OR_RETURN(Split split, ReadTrainAndValidation(prefix + "y", first_test));
  ASSIGN_OR_RETURN(const std::vector<int32_t> test_rows,
                   ReadTestRows(prefix + "test.index", first_test, dataset.nodes(), test.rows()));

  dataset.labels.resize(dataset.nodes(), 0);
  for (int32_t node = first_test; node < dataset.nodes(); ++node) {
    if (const int32_t row = test_rows[node - first_test]; row >= 0) {
      AppendRow(test.features, row, features);
      dataset.labels[node] = test.labels.of_row[row];
      split.test.push_back(node);
    }
    features.positions.EndRow();
  }
  dataset.given_splits = {std::move(split)};
  if (std::ranges::all_of(features.values, [](float value) { return value > 0; })) {
    NormalizeRows(features);
  }
  return dataset;
}

}  // namespace augbench
