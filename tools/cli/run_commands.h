// The commands that run a grid, locally or on Slurm.

#ifndef TOOLS_CLI_RUN_COMMANDS_H_
#define TOOLS_CLI_RUN_COMMANDS_H_

#include "absl/status/status.h"
#include "benchmarks/api/client.h"
#include "tools/cli/command.h"

namespace augbench {

// Prints the comparison of the result's cells.
absl::Status PrintComparison(const BenchmarkClient& client, const GridResult& result);

// Prints the result's failures and skipped datasets on standard error, and returns its exit code.
ExitCode PrintFailures(const GridResult& result);

Command MakeRunCommand();
Command MakeSubmitCommand();

}  // namespace augbench

#endif  // TOOLS_CLI_RUN_COMMANDS_H_
