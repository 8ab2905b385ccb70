// The commands that download and export datasets.

#ifndef TOOLS_CLI_DATASET_COMMANDS_H_
#define TOOLS_CLI_DATASET_COMMANDS_H_

#include "tools/cli/command.h"

namespace augbench {

Command MakeFetchCommand();
Command MakeSplitsCommand();

}  // namespace augbench

#endif  // TOOLS_CLI_DATASET_COMMANDS_H_
