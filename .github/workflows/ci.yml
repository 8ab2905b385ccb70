name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  ci:
    runs-on: ubuntu-24.04
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v7
      - uses: actions/cache@v6
        with:
          path: ~/.cache/augbench/build-cache
          key: build-${{ hashFiles('tools/env/*.txt') }}-${{ github.sha }}
          restore-keys: build-${{ hashFiles('tools/env/*.txt') }}-
      # .ci/run downloads no data, and without these two sets it skips their accuracy gate.
      - run: ./bazelw run //tools:augbench -- fetch gate_citation
      - run: AUGBENCH_DATA=~/.cache/augbench/data .ci/run
