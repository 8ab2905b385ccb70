// Numbers, dates and lists as the cells of a table spell them.

#ifndef DATASETS_IO_VALUES_H_
#define DATASETS_IO_VALUES_H_

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "absl/status/statusor.h"
#include "datasets/io/table.h"

namespace augbench {

// Whether the cell is empty, or is a null as pandas, R, spreadsheets and databases write it.
bool IsMissing(std::string_view cell);

// Reads all of `text` with `mark`, a point or a comma, before the decimals. The other of the two,
// a space or an apostrophe may separate thousands. True is 1 and false is 0. The number may not be
// finite.
std::optional<double> ParseNumber(std::string_view text, char mark = '.');

// Returns "382" for "382.0", "382,0" or "3.82e2", and any other text unchanged.
std::string NormalizeInteger(std::string_view text);

// Whether the column's type is numeric, or most of its first values, or of its first distinct ones,
// are numbers. Those with a percent or currency sign count, although NumberParser refuses them.
bool LooksNumeric(const DataColumn& column);
bool LooksLikeTimestamps(const DataColumn& column);
bool LooksLikeLists(const DataColumn& column);

// Reads the numeric columns of one table, whose other numbers settle what "1,234" means.
class NumberParser {
 public:
  // `columns` are those that may hold numbers. `decimal` is "point", "comma" or empty.
  NumberParser(const DataTable& table, std::span<const DataColumn* const> columns,
               std::string_view decimal);

  // A missing value is NaN. It is an error, which ends with `advice`, if any other cell is not a
  // number. So is one that is infinite or ambiguous.
  absl::StatusOr<std::vector<double>> ParseColumn(const DataColumn& column,
                                                  std::string_view advice = "") const;

 private:
  absl::StatusOr<std::vector<double>> ParseText(const DataColumn& column,
                                                std::string_view advice) const;

  const DataTable& table_;
  std::optional<char> given_mark_;
  std::optional<char> inferred_mark_;
};

// In seconds since 1970, or NaN if missing. A time without a zone is taken as UTC. Whether 01/02
// starts with the day follows from the column's other dates; it is an error if none settles it.
absl::StatusOr<std::vector<double>> ParseTimestamps(const DataTable& table,
                                                    const DataColumn& column);

// Converts text such as "[1, 5]" or "[1 5]" to a column of type kList.
absl::StatusOr<DataColumn> ParseLists(const DataTable& table, const DataColumn& column);

}  // namespace augbench

#endif  // DATASETS_IO_VALUES_H_
