#ifndef TOOLS_CLI_COMMAND_LINE_H_
#define TOOLS_CLI_COMMAND_LINE_H_

#include "tools/cli/command.h"

namespace augbench {

// Parses the arguments, executes the command and reports any error on standard error.
ExitCode RunCommandLine(int argc, const char* const* argv);

}  // namespace augbench

#endif  // TOOLS_CLI_COMMAND_LINE_H_
