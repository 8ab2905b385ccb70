#ifndef TOOLS_CLI_INSPECT_COMMAND_H_
#define TOOLS_CLI_INSPECT_COMMAND_H_

#include "tools/cli/command.h"

namespace augbench {

Command MakeInspectCommand();

}  // namespace augbench

#endif  // TOOLS_CLI_INSPECT_COMMAND_H_
