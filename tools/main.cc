#include "tools/cli/command_line.h"

int main(int argc, char** argv) { return static_cast<int>(augbench::RunCommandLine(argc, argv)); }
