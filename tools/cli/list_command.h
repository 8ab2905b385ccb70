#ifndef TOOLS_CLI_LIST_COMMAND_H_
#define TOOLS_CLI_LIST_COMMAND_H_

#include "tools/cli/command.h"

namespace augbench {

Command MakeListCommand();

}  // namespace augbench

#endif  // TOOLS_CLI_LIST_COMMAND_H_
