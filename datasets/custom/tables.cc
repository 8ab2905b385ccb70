#include "datasets/custom/tables.h"

#include <algorithm>
#include <future>
#include <optional>
#include <string>
#include <system_error>
#include <utility>
#include <vector>

#include "absl/strings/str_join.h"
#include "datasets/custom/id_index.h"
#include "datasets/custom/role_table.h"
#include "datasets/custom/table_features.h"
#include "datasets/custom/table_labels.h"
#include "datasets/formats/edge_list.h"
#include "datasets/io/table_file.h"
#include "datasets/io/values.h"

namespace augbench {
namespace {

namespace fs = std::filesystem;

class TableReader {
 public:
  TableReader(const fs::path& directory, const ReadOptions& options, ColumnOptions& columns)
      : directory_(directory),
        options_(options),
        columns_(columns),
        is_graph_set_(GetTableTask(directory) == TaskKind::kGraphs) {}

  absl::StatusOr<RawDataset> ReadDataset() && {
    RETURN_IF_ERROR(OpenTables());
    ASSIGN_OR_RETURN(node_ids_, nodes_->AssignRoleColumn("id", "the nodes' ids"));
    RETURN_IF_ERROR(is_graph_set_ ? ReadGraphs() : ReadNodeIds());
    // Sorting shuffled ids takes as long as building the graph.
    std::future<std::vector<int32_t>> order = std::async(SortIds, std::span(raw_.data.example_ids));
    RETURN_IF_ERROR(ReadEdges());
    raw_.data.examples_by_id = order.get();
    RETURN_IF_ERROR(SetTableLabels(is_graph_set_ ? *graphs_ : *nodes_, mapping_.row_of_example,
                                   options_.unlabeled, raw_.data));
    if (is_graph_set_) {
      NoteUnusedColumns(*graphs_);
    } else {
      RETURN_IF_ERROR(CheckNoTotalsRow());
    }
    RETURN_IF_ERROR(ReadFeatures());
    return std::move(raw_);
  }

 private:
  absl::StatusOr<fs::path> FindTablePath(std::string_view stem, const fs::path& given_path) {
    if (std::error_code error; !given_path.empty()) {
      const bool is_in_directory =
          !fs::exists(given_path, error) && fs::exists(directory_ / given_path, error);
      return is_in_directory ? directory_ / given_path : given_path;
    }
    const std::vector<fs::path> found = FindTables(directory_, stem);
    if (found.empty()) {
      return absl::NotFoundError(absl::StrCat(directory_.string(), ": has no ", stem, ".csv or ",
                                              stem, ".parquet; name the file with --", stem));
    }
    if (found.size() > 1) {
      raw_.data.warnings.push_back(absl::StrCat("Read ", found[0].string(), ", and not ",
                                                found[1].filename().string(), "."));
    }
    return found[0];
  }

  // Reads the files concurrently, and reports all of their errors together.
  absl::Status OpenTables() {
    if (!is_graph_set_ && columns_.FindAssignedName("graph")) {
      return MalformedInputError(
          directory_.string(),
          ": --column graph is for a set of graphs, but there is no graphs.csv");
    }
    std::vector<std::pair<std::optional<RoleTable>*, std::future<absl::StatusOr<RoleTable>>>> reads;
    const auto start_read = [&](std::optional<RoleTable>& table,
                                const absl::StatusOr<fs::path>& path, const TableRoles& roles) {
      reads.emplace_back(&table, std::async([this, path, roles]() -> absl::StatusOr<RoleTable> {
        RETURN_IF_ERROR(path.status());
        return RoleTable::OpenTable(*path, roles, options_.encoding, columns_);
      }));
    };
    if (is_graph_set_)
      start_read(graphs_, FindTablePath("graphs", {}),
                 {.required = {"label"}, .optional = {"split"}});
    start_read(nodes_, FindTablePath("nodes", options_.nodes),
               is_graph_set_ ? TableRoles{.required = {"id", "graph"}}
                             : TableRoles{.required = {"id", "label"}, .optional = {"split"}});
    start_read(edges_, FindTablePath("edges", options_.edges),
               {.required = {"source", "target"}, .optional = {"weight"}});
    if (!options_.features.empty()) {
      // The keys of a JSON object are the ids, regardless of --column.
      const bool is_json = NormalizeName(options_.features).ends_with(".json");
      start_read(features_, FindTablePath("features", options_.features),
                 is_json ? TableRoles() : TableRoles{.required = {"id"}});
    }
    std::vector<std::string> errors;
    for (auto& [table, read] : reads) {
      if (absl::StatusOr<RoleTable> result = read.get(); result.ok()) {
        *table = *std::move(result);
      } else {
        errors.emplace_back(result.status().message());
      }
    }
    if (!errors.empty()) return MalformedInputError(absl::StrJoin(errors, "\n  "));
    for (const auto& [table, read] : reads) {
      for (const DataColumn& column : (*table)->table().columns) {
        columns_.MarkPresent((*table)->file_name(), column.name);
      }
    }
    return absl::OkStatus();
  }

  void SetExampleIds(const DataColumn& ids) {
    raw_.data.example_ids.clear();
    raw_.data.example_ids.reserve(mapping_.row_of_example.size());
    for (const int32_t row : mapping_.row_of_example) {
      raw_.data.example_ids.push_back(ids.FormatCell(row));
    }
  }

  absl::Status ReadNodeIds() {
    ASSIGN_OR_RETURN(node_index_, IdIndex::Build(nodes_->table(), *node_ids_));
    mapping_ = MakeIdentityMapping(node_ids_->rows());
    SetExampleIds(*node_ids_);
    return absl::OkStatus();
  }

  // `rows` is the result of looking up `column` in the IdIndex of `id_table`.
  static absl::Status CheckAllFound(const RoleTable& table, const DataColumn& column,
                                    std::span<const int32_t> rows, const RoleTable& id_table,
                                    std::string_view suffix = "") {
    const auto row =
        static_cast<int32_t>(std::ranges::find(rows, IdIndex::kNotFound) - rows.begin());
    if (row == std::ssize(rows)) return absl::OkStatus();
    return table.table().MakeError(row, column, QuoteText(column.FormatCell(row)),
                                   " is not an id in ", id_table.file_name(), suffix);
  }

  // Returns each row's graph; empty if the table has no such column.
  absl::StatusOr<std::vector<int32_t>> ReadGraphColumn(RoleTable& table,
                                                       std::string_view description) {
    ASSIGN_OR_RETURN(const DataColumn* column, table.AssignRoleColumn("graph", description));
    if (column == nullptr) return std::vector<int32_t>();
    std::vector<int32_t> graphs = graph_index_.FindRows(*column);
    RETURN_IF_ERROR(CheckAllFound(table, *column, graphs, *graphs_));
    has_scoped_ids_ |= &table != &*nodes_;
    return graphs;
  }

  absl::Status ReadGraphs() {
    const DataTable& table = graphs_->table();
    ASSIGN_OR_RETURN(const DataColumn* ids, graphs_->AssignRoleColumn("graph", "the graphs' ids"));
    for (const std::string& name : {std::string("graph"), std::string("id"), node_ids_->name}) {
      const DataColumn* column = table.Find(name);
      if (ids != nullptr || column == nullptr || !column->holds_scalars()) continue;
      ids = column;
      graphs_->ClaimColumn(*ids, "the graphs' ids");
    }
    if (ids == nullptr) return MalformedInputError(table.path.string(), ": has no column 'graph'");
    ASSIGN_OR_RETURN(graph_index_, IdIndex::Build(table, *ids));
    ASSIGN_OR_RETURN(std::vector<int32_t> graph_of_row,
                     ReadGraphColumn(*nodes_, "each node's graph"));
    // If edges name their graph, each graph may use the same ids for its nodes.
    ASSIGN_OR_RETURN(graph_of_edge_, ReadGraphColumn(*edges_, "each edge's graph"));
    ASSIGN_OR_RETURN(node_index_,
                     IdIndex::Build(nodes_->table(), *node_ids_,
                                    has_scoped_ids_ ? graph_of_row : std::span<const int32_t>()));
    mapping_ =
        GroupNodesByGraph(std::move(graph_of_row), ids->rows(), graphs_->file_name(), raw_.data);
    SetExampleIds(*ids);
    return absl::OkStatus();
  }

  absl::StatusOr<std::vector<double>> ReadWeights() {
    ASSIGN_OR_RETURN(const DataColumn* column,
                     edges_->AssignRoleColumn("weight", "the weights, scaled to a mean of 1"));
    if (column == nullptr || (column->type == DataColumn::Type::kText && column->text.empty())) {
      return std::vector<double>();
    }
    const DataTable& table = edges_->table();
    ASSIGN_OR_RETURN(std::vector<double> weights,
                     NumberParser(table, {&column, 1}, options_.decimal).ParseColumn(*column));
    for (int32_t row = 0; row < std::ssize(weights); ++row) {
      if (weights[row] >= 0) continue;
      return table.MakeError(row, *column, "expected a weight of 0 or more, not ",
                             QuoteText(column->FormatCell(row)),
                             "; to ignore weights, pass the column to --ignore");
    }
    return weights;
  }

  absl::Status ReadEdges() {
    ASSIGN_OR_RETURN(const DataColumn* sources,
                     edges_->AssignRoleColumn("source", "the edges' ends"));
    ASSIGN_OR_RETURN(const DataColumn* targets,
                     edges_->AssignRoleColumn("target", "the edges' ends"));
    auto source_rows = std::async([&] { return node_index_.FindRows(*sources, graph_of_edge_); });
    EdgeList edges{.targets = node_index_.FindRows(*targets, graph_of_edge_)};
    edges.sources = source_rows.get();
    const std::string_view suffix = has_scoped_ids_ ? " for this edge's graph" : "";
    RETURN_IF_ERROR(CheckAllFound(*edges_, *sources, edges.sources, *nodes_, suffix));
    RETURN_IF_ERROR(CheckAllFound(*edges_, *targets, edges.targets, *nodes_, suffix));
    const auto locate = [&](int64_t edge) {
      return edges_->table().FormatLocation(static_cast<int32_t>(edge), *targets);
    };
    RETURN_IF_ERROR(MapEdgesToNodes(mapping_, raw_.data, locate, edges));
    ASSIGN_OR_RETURN(edges.weights, ReadWeights());
    NoteUnusedColumns(*edges_);
    const std::string file_name = edges_->file_name();
    edges_.reset();  // lowers the peak memory
    raw_.mean_edge_weight =
        SetEdges(edges, node_ids_->rows(), options_.directed, file_name, raw_.data);
    return absl::OkStatus();
  }

  void NoteUnusedColumns(RoleTable& table) {
    for (const DataColumn* column : table.ListUnclaimedColumns())
      table.ClaimColumn(*column, "not used");
    table.notes().AppendTo(raw_.data.notes);
  }

  // A spreadsheet's totals row would be read as a node, and distort every column's scale.
  absl::Status CheckNoTotalsRow() const {
    const Dataset& data = raw_.data;
    const int32_t last = data.nodes() - 1;
    const std::string key = NormalizeName(data.example_ids[last]);
    if ((key != "total" && key != "totals" && key != "sum") ||
        data.labels[last] != Dataset::kUnlabeled || !data.graph.row(last).empty()) {
      return absl::OkStatus();
    }
    return nodes_->table().MakeError(last, *node_ids_, QuoteText(data.example_ids[last]),
                                     " looks like a row of totals; remove it");
  }

  // Returns each node's row in the table of features, or -1.
  absl::StatusOr<std::vector<int32_t>> JoinFeatureTable() {
    const DataTable& table = features_->table();
    ASSIGN_OR_RETURN(const DataColumn* ids, features_->AssignRoleColumn("id", "the nodes' ids"));
    if (ids == nullptr) features_->ClaimColumn(*(ids = &table.columns.front()), "the nodes' ids");
    std::vector<int32_t> scopes;
    if (has_scoped_ids_) {
      ASSIGN_OR_RETURN(scopes, ReadGraphColumn(*features_, "each node's graph"));
    }
    ASSIGN_OR_RETURN(const IdIndex index, IdIndex::Build(table, *ids, scopes));
    if (has_scoped_ids_ && scopes.empty()) {
      return MalformedInputError(table.path.string(),
                                 ": needs a column 'graph', as the edges have one");
    }
    const std::vector<int32_t> rows = index.FindRows(
        *node_ids_, has_scoped_ids_ ? mapping_.graph_of_row : std::span<const int32_t>());
    const int64_t missing_count = std::ranges::count(rows, IdIndex::kNotFound);
    if (missing_count == std::ssize(rows))
      RETURN_IF_ERROR(CheckAllFound(*nodes_, *node_ids_, rows, *features_));
    if (missing_count > 0) {
      raw_.data.warnings.push_back(absl::StrCat(features_->file_name(), " has no row for ",
                                                FormatCount(missing_count, "node"), " of ",
                                                rows.size(), ", whose features are then missing."));
    }
    std::vector<int32_t> row_of_node(rows.size());
    for (size_t row = 0; row < rows.size(); ++row)
      row_of_node[mapping_.node_of_row[row]] = rows[row];
    return row_of_node;
  }

  absl::Status ReadFeatures() {
    std::vector<int32_t> row_of_node(mapping_.node_of_row.size());
    for (int32_t row = 0; row < std::ssize(row_of_node); ++row) {
      row_of_node[mapping_.node_of_row[row]] = row;
    }
    RETURN_IF_ERROR(AppendTableFeatures(*nodes_, row_of_node, options_.decimal, raw_));
    if (!features_) return absl::OkStatus();
    ASSIGN_OR_RETURN(row_of_node, JoinFeatureTable());
    return AppendTableFeatures(*features_, row_of_node, options_.decimal, raw_);
  }

  const fs::path& directory_;
  const ReadOptions& options_;
  ColumnOptions& columns_;
  bool is_graph_set_;
  bool has_scoped_ids_ = false;  // whether node ids differ only within a graph
  std::optional<RoleTable> nodes_;
  std::optional<RoleTable> edges_;
  std::optional<RoleTable> graphs_;
  std::optional<RoleTable> features_;
  const DataColumn* node_ids_ = nullptr;
  IdIndex node_index_;
  IdIndex graph_index_;
  std::vector<int32_t> graph_of_edge_;
  RowMapping mapping_;
  RawDataset raw_;
};

}  // namespace

TaskKind GetTableTask(const fs::path& directory) {
  return FindTables(directory, "graphs").empty() ? TaskKind::kNodes : TaskKind::kGraphs;
}

absl::StatusOr<RawDataset> ReadGraphTables(const fs::path& directory, const ReadOptions& options,
                                           ColumnOptions& columns) {
  return TableReader(directory, options, columns).ReadDataset();
}

}  // namespace augbench
