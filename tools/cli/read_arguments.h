// The command-line flags for ReadOptions.

#ifndef TOOLS_CLI_READ_ARGUMENTS_H_
#define TOOLS_CLI_READ_ARGUMENTS_H_

#include <vector>

#include "datasets/read_options.h"
#include "tools/cli/command.h"

namespace augbench {

// Returns `arguments`, followed by the flags that set `options` for a custom dataset.
std::vector<Argument> AppendReadArguments(std::vector<Argument> arguments, ReadOptions& options);

}  // namespace augbench

#endif  // TOOLS_CLI_READ_ARGUMENTS_H_
