// The commands that read a store or exchange runs with other files.

#ifndef TOOLS_CLI_STORE_COMMANDS_H_
#define TOOLS_CLI_STORE_COMMANDS_H_

#include <string>

#include "absl/status/status.h"
#include "benchmarks/api/client.h"
#include "tools/cli/command.h"

namespace augbench {

struct ReportOptions {
  std::string directory = "augbench-report";
  std::string against = kVanilla;
  bool paper_figures = false;
  RunFilter filter;
};

inline constexpr const char* kPaperFiguresHelp =
    "Add the papers' figures to the report, from diagnostic runs";

// Writes the report on the client's store, and prints its path.
absl::Status WriteReportAndPrintPath(const BenchmarkClient& client, const ReportOptions& options);

Command MakeReportCommand();
Command MakeExportCommand();
Command MakeCheckCommand();
Command MakeMergeCommand();
Command MakeImportCommand();

}  // namespace augbench

#endif  // TOOLS_CLI_STORE_COMMANDS_H_
