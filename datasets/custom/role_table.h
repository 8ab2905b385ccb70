#ifndef DATASETS_CUSTOM_ROLE_TABLE_H_
#define DATASETS_CUSTOM_ROLE_TABLE_H_

#include <filesystem>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/custom/column_options.h"
#include "datasets/io/table.h"
#include "datasets/io/text.h"

namespace augbench {

struct TableRoles {
  std::vector<std::string> required;
  std::vector<std::string> optional;  // required only if --column assigns them
};

// A user's table, whose columns are claimed one by one for roles such as "id" and "label". The
// unclaimed ones are features.
class RoleTable {
 public:
  // Only reads `options`, so that several tables may be opened concurrently. `options` must outlive
  // the result.
  static absl::StatusOr<RoleTable> OpenTable(const std::filesystem::path& path,
                                             const TableRoles& roles, const std::string& encoding,
                                             ColumnOptions& options);

  const DataTable& table() const { return table_; }
  const std::string& file_name() const { return file_name_; }
  ColumnOptions& options() const { return *options_; }
  ColumnNotes& notes() { return notes_; }

  // Returns the column that --column assigns to the role, else the one with the role's name, else
  // the only one with a usual synonym of it, else null. Notes it as holding `description`. It is an
  // error if there are several synonyms, or if a required role has no column.
  absl::StatusOr<const DataColumn*> AssignRoleColumn(std::string_view role,
                                                     std::string_view description);

  void ClaimColumn(const DataColumn& column, std::string_view description);

  // The columns that are not claimed, ignored, empty or a data frame's index, in natural order of
  // their names, so that their order in the file does not matter.
  std::vector<const DataColumn*> ListUnclaimedColumns();

 private:
  RoleTable(DataTable table, std::vector<std::string> required_roles, ColumnOptions& options);

  DataTable table_;
  std::string file_name_;
  std::vector<std::string> required_roles_;
  ColumnOptions* options_;
  ColumnNotes notes_;
  std::set<const DataColumn*> claimed_;
};

}  // namespace augbench

#endif  // DATASETS_CUSTOM_ROLE_TABLE_H_
