#!/usr/bin/env bash
# Interrupts, kills and concurrently runs the binary, and checks that no result is lost or changed.
set -euo pipefail

augbench=$(realpath "$1")
cd "$TEST_TMPDIR"
export AUGBENCH_OFFLINE=1 AUGBENCH_DATA=$PWD/no-data AUGBENCH_CACHE=$PWD/cache
trap 'echo "failed at line ${BASH_LINENO[0]/#0/$LINENO}"; tail ./*.log' ERR
set -o errtrace

# Prints all that a store holds, but for times.
results() {
  "$augbench" export --db "$1" --format jsonl | sed -E 's/"(train_seconds|finished_at)":[^,}]*//g'
}

# start NAME ARGUMENT...: runs augbench in the background, and returns once it has made its plan.
start() {
  : >"$1.log"
  "$augbench" "${@:2}" >/dev/null 2>"$1.log" &
  until grep -q "Runs to do" "$1.log"; do
    kill -0 $! || grep -q "Runs to do" "$1.log"
    sleep 0.005
  done
}

# Trials, copies and final runs, so that a kill can fall in any phase.
cat >grid.json <<'JSON'
{"seeds": 40, "split": "60/20/20", "settings": {"epochs": 10}, "trials": {"seeds": 10},
 "blocks": [{"datasets": ["synthetic"], "models": ["gcn"], "methods": ["vanilla", "mixup"],
             "candidates": {"layers": [1, 2]}},
            {"datasets": ["synthetic"], "models": ["gcn"], "methods": ["dropedge", "uda"]}]}
JSON
start calm run grid.json --db calm.db --jobs 2
began=$(date +%s%N)
wait $!
microseconds=$((($(date +%s%N) - began) / 1000))
results calm.db >expected
[[ $(wc -l <expected) == 200 ]]

# Every fifth kill comes while the process starts. A process that ends first does not count, and the
# kills go on in a new store.
RANDOM=1
for ((kills = 0; kills < 50;)); do
  if ((kills % 5 == 0)); then
    "$augbench" run grid.json --db killed.db --jobs 2 >/dev/null 2>killed.log &
    pause=$((RANDOM % 300 * 1000))
  else
    start killed run grid.json --db killed.db --jobs 2
    pause=$((RANDOM * microseconds / 32768 / 15))
  fi
  sleep "${pause}e-6"
  kill -KILL $! 2>/dev/null || true
  if wait $! 2>/dev/null; then
    cmp expected <(results killed.db)
    rm killed.db
  else
    [[ $? == 137 ]]
    ((++kills))
  fi
done
"$augbench" run grid.json --db killed.db >/dev/null 2>killed.log
cmp expected <(results killed.db)

# Ctrl-C and SIGTERM do not wait for a run, say how to resume, and leave the runs in the file itself.
for signal in INT TERM; do
  cp calm.db stopped.db
  start stopped run --dataset synthetic --set epochs=1000000 --db stopped.db
  kill -$signal $!
  wait $! 2>/dev/null || [[ $(kill -l $?) == "$signal" ]]
  grep -q "repeat the same command" stopped.log
  mv stopped.db moved.db
  rm -f stopped.db-*
  cmp expected <(results moved.db)
done

# An exclusive store shuts out any second connection, but its new runs also reach the file.
start stopped run --dataset synthetic --seeds 100000 --preset smoke --exclusive-db --db alone.db
logged=$(stat -c %s alone.db-wal)
until (($(stat -c %s alone.db-wal) > logged + 200000)); do sleep 0.01; done
kill -TERM $!
wait $! 2>/dev/null || [[ $(kill -l $?) == TERM ]]
cp alone.db copied.db
(($(results copied.db | wc -l) > 0))

# Sixteen processes share one store with a looping report.
writers=()
for ((i = 0; i < 16; ++i)); do
  "$augbench" run grid.json --db shared.db --jobs 1 >/dev/null 2>"writer$i.log" &
  writers+=($!)
done
until "$augbench" export --db shared.db 2>/dev/null | grep -c ,final, >/dev/null; do sleep 0.1; done
while [[ $(jobs -r) ]]; do "$augbench" report --db shared.db >/dev/null 2>report.log; done
for writer in "${writers[@]}"; do wait "$writer"; done
cmp expected <(results shared.db)

# Shards and their exports merge into the same, as often as one likes.
for shard in 0 1 2; do
  "$augbench" run grid.json --shard $shard/3 --db $shard.db --exclusive-db >/dev/null 2>shard.log
done
"$augbench" export --db 2.db --format jsonl >2.jsonl
for _ in 1 2; do "$augbench" merge --db merged.db 0.db 1.db 2.jsonl >merge.log; done
[[ $(grep -c ": 0 added" merge.log) == 3 ]]
cmp expected <(results merged.db)
