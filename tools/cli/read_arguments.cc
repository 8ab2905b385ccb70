#include "tools/cli/read_arguments.h"

namespace augbench {

std::vector<Argument> AppendReadArguments(std::vector<Argument> arguments, ReadOptions& options) {
  arguments.insert(
      arguments.end(),
      {{"--nodes", &options.nodes, "FILE", "Own data: the table of nodes, if it has another name"},
       {"--edges", &options.edges, "FILE", "Own data: the table of edges, if it has another name"},
       {"--features", &options.features, "FILE",
        "Own data: a table of further features, or JSON lists of indices, by id"},
       {"--encoding", &options.encoding, "NAME",
        "Own data: the encoding of text that is not UTF-8, such as cp1252"},
       {"--column", &options.column, "ROLE=NAME",
        "Own data: the column that holds id, label, split, graph, source, target or weight"},
       {"--ignore", &options.ignore, "A,B", "Own data: columns to leave out"},
       {"--keep", &options.keep, "A,B",
        "Own data: columns to use although they look like ids or like the labels"},
       {"--categorical", &options.categorical, "A,B",
        "Own data: columns of categories, even if they look like numbers or ids"},
       {"--unlabelled", &options.unlabeled, "A,B", "Own data: labels that mean no label"},
       {.name = "--decimal",
        .value = &options.decimal,
        .form = "MARK",
        .help = "Own data: point or comma, if the files leave it open",
        .choices = {"point", "comma"}},
       {"--directed", &options.directed, "", "Own data: edges lead from source to target only"}});
  return arguments;
}

}  // namespace augbench
