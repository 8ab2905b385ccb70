// The commands that tune methods on one dataset and predict with the best.

#ifndef TOOLS_CLI_TUNE_COMMANDS_H_
#define TOOLS_CLI_TUNE_COMMANDS_H_

#include "tools/cli/command.h"

namespace augbench {

Command MakeTuneCommand();
Command MakePredictCommand();

}  // namespace augbench

#endif  // TOOLS_CLI_TUNE_COMMANDS_H_
