#!/usr/bin/env bash
# Checks that docs/cpp-api.md shows example.cc, and that the example runs.
set -euo pipefail

awk '/^```/ { in_block = ($0 == "```cpp"); next } in_block' docs/cpp-api.md |
  diff benchmarks/api/example.cc -
example=$(realpath "$1")
cd "$TEST_TMPDIR"
"$example" >out 2>err
[[ $(grep -cE '^(vanilla|dropedge): [0-9.]+ over 3 runs$' out) == 2 ]]
grep -qx "6/6 runs" err
