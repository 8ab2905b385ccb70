#!/usr/bin/env bash
# Checks that the committed reproduction is what its runs give, and that the README shows its figure.
set -euo pipefail

directory=reports/reproduction
"$1" $directory "$TEST_TMPDIR/report"
if ! diff -r --exclude='*.json' --exclude='*.jsonl' $directory "$TEST_TMPDIR/report"; then
  echo "$directory is out of date: run ./bazelw run //tools/reproduction:publish"
  exit 1
fi

figure=$(echo $directory/augbench-gains-*.svg)
if ! grep -qF "($figure)" README.md; then
  echo "README.md must show $figure; check its results against the report too"
  exit 1
fi
