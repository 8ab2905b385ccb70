#!/usr/bin/env bash
# Uses the real binary as a user would, on built-in data.
set -euo pipefail

augbench=$(realpath "$1")
cd "$TEST_TMPDIR"
export AUGBENCH_OFFLINE=1 AUGBENCH_DATA=$PWD/no-data AUGBENCH_CACHE=$PWD/cache
trap 'echo "failed at line ${BASH_LINENO[0]/#0/$LINENO}; the last output was:"; cat out err' ERR
set -o errtrace

# expect CODE TEXT ARGUMENT...: augbench exits with CODE, and TEXT is in what it prints.
expect() {
  local expected_code=$1 text=$2 code=0
  shift 2
  "$augbench" "$@" >out 2>err || code=$?
  [[ $code == "$expected_code" ]]
  grep -qF -- "$text" out err
}

# Prints all that a store holds, but for times.
results() {
  "$augbench" export --db "$1" --format jsonl | sed -E 's/"(train_seconds|finished_at)":[^,}]*//g'
}

# Mistakes and dry runs write nothing.
expect 2 "did you mean 'run'?" rnu
expect 2 "did you mean '--seeds'?" run quickstart --seed 3
expect 2 "did you mean 'quickstart'?" run quikstart
expect 2 "did you mean 'dropedge'?" run quickstart --method drop_edge
expect 2 "did you mean 'epochs'?" run quickstart --set epoch=3
expect 2 "'dropout' of gcn must be" run quickstart --set dropout=2
expect 2 "did you mean 'cuda'?" run quickstart --device cude
CUDA_VISIBLE_DEVICES='' expect 2 "CUDA" run quickstart --device cuda
expect 2 "augbench.db" export
expect 0 "Runs: 40. Stored: 0." run quickstart --seeds 010 --dry-run
AUGBENCH_OFFLINE='' AUGBENCH_MIRROR=file://$PWD/no-mirror \
  expect 0 "Missing data: cora" run mhaug_table1 --dry-run
[[ $(ls) == $'err\nout' ]]

# Loaders and composed methods.
expect 2 "mixup and uda cannot combine" run --dataset synthetic --model gcn --method uda+mixup --dry-run
expect 0 "dropedge+mixup" run --dataset synthetic --model gcn,graphsage,gat --method vanilla,mixup+dropedge \
  --set loader=neighbor,epochs=1 --seeds 1 --db composed.db
# A run that diverges fails, even in its last epoch.
expect 1 "non-finite at epoch 1" run --dataset synthetic --model gcn --method vanilla --set epochs=1,lr=1e30 \
  --seeds 1 --db diverged.db

expect 0 "Method mhaug" list
expect 0 "standard split" inspect " Synthetic"
expect 0 "synthetic: built in" fetch quickstart
expect 2 "cora" fetch gate_citation
grep -q "^  " err # the files to fetch by hand, a line each

# A grid runs once. The comparison goes to standard output, and progress to standard error.
grid=(run --dataset synthetic --model "gcn,graphsage,gat" --method "vanilla,dropedge,mixup,mhaug"
  --preset smoke)
expect 0 "24/24 runs" "${grid[@]}" --jobs 2 --report first
grep -q mhaug out
grep -q 24/24 err
[[ -s first/README.md ]]
expect 0 "Runs to do: 0. Already in augbench.db: 24." "${grid[@]}"
expect 0 "Stored: 24. To run: 0." "${grid[@]}" --dry-run
expect 0 "dataset,model,method" export
[[ $(grep -cF "$("$augbench" --version)" out) == 24 ]]
expect 0 "augbench-report/README.md" report
[[ -s augbench-report/README.md ]]

# Reports and exports take filters, and `all` selects the methods that fit.
expect 0 "filtered/README.md" report --model gat --method mixup --out filtered
grep -qF '| gat | vanilla' filtered/README.md
[[ ! $(<filtered/tables.tex) =~ dropedge|graphsage ]]
expect 0 "synthetic,gat,mixup" export --dataset synthetic --model gat --method mixup
[[ $(wc -l <out) == 3 ]]
expect 2 "no runs of the method 'uda'" export --method uda
expect 0 "mhaug" run --dataset synthetic --model gcn,mlp --method all --dry-run
[[ ! $(<out) =~ mlp\ +dropedge ]]
expect 0 "Left out: mhaug does not fit" tune --dataset synthetic_graphs --method all --dry-run
grep -q "^Methods.*mixup" out err

# The papers' figures that need no data are drawn, and the others are named.
expect 2 "requires --report" run quickstart --paper-figures
expect 0 "skipped Mixup, Figure 6" report --paper-figures --out figures
for kind in chain normalisation convergence; do grep -q "augbench-$kind" figures/README.md; done

# Scores do not depend on cores, shards or company.
for shard in 0/2 1/2; do expect 0 "12/12 runs" "${grid[@]}" --jobs 1 --shard $shard --db one.db; done
cmp <(results augbench.db) <(results one.db)
expect 0 "Runs to do: 0." "${grid[@]}" --shard 99/100 --db empty.db
expect 0 "1/1 runs" run --dataset SYNTHETIC --model gat --method mixup --seeds 1 --set epochs=5 \
  --jobs 2 --db alone.db
results augbench.db >all
grep -qxF -- "$(results alone.db)" all

expect 0 "baseline.json" check --baseline baseline.json --update
expect 0 "mhaug" check --baseline baseline.json --db one.db
expect 1 "mhaug" check --baseline baseline.json --db alone.db

# The gate checks the latest run, whatever else the store holds.
gate=(run --dataset synthetic --seeds 3 --set epochs=30 --db gate.db)
check=(check --baseline gate.json --db gate.db)
expect 0 "3/3 runs" "${gate[@]}"
expect 0 "Cells recorded: 1" "${check[@]}" --update
for change in --set=lr=0 --model=mlp --seeds=2 --split=60/20/20; do
  expect 0 "Runs to do" "${gate[@]}" $change
  expect 1 "FAIL" "${check[@]}"
done
expect 0 "Runs to do: 0" "${gate[@]}"
expect 0 "+0.00" "${check[@]}"
expect 0 "added" merge --db gate.db alone.db
expect 1 "all its runs were checked" "${check[@]}"

# A search stores its trials, and shows what it chose.
cat >search.json <<'JSON'
{"candidates": {"layers": "2..9"},
 "blocks": [{"datasets": ["synthetic"], "models": ["gcn"], "methods": ["vanilla", "mixup"]}]}
JSON
search=(run search.json --preset smoke --db search.db)
expect 0 "Runs: 8, of which trials: 4. Stored: 0. Equal to another run: 2. To run: 6." \
  "${search[@]}" --dry-run
grep -q "Rough time" out
expect 0 "(best of 2)" "${search[@]}"
expect 0 "Runs to do: 0. Already in search.db: 8." "${search[@]}"
expect 0 ",trial,ok," export --db search.db
expect 1 "every candidate has a failed trial" "${search[@]}" --set lr=1 --set weight_decay=1e300

# Sets of graphs, folds and metrics.
expect 2 "gin classifies graphs" run --dataset synthetic --model gin
expect 0 "6/6 runs" run --dataset synthetic_graphs --model gcn,wl --split cv:3 --seeds 1 \
  --preset smoke --metric macro_f1 --db graphs.db
expect 0 ",cv:3,2,0,final,ok,macro_f1," export --db graphs.db
expect 0 "Model gcn (for sets of graphs)" list

expect 1 "GB of memory, but there is 0.01 GB" run quickstart --memory 10MB --db small.db
SLURM_MEM_PER_NODE=10 expect 1 "but there is 0.01 GB" run quickstart --db small.db

# A stand-in for sbatch runs each job at once. tools/slurm_test.sh uses the real one.
mkdir bin
cat >bin/sbatch <<'SH'
#!/usr/bin/env bash
echo "$*" >>sbatch.log
tasks=$(sed -nE 's/.*--array=([0-9,]+).*/\1/p' <<<"$*")
for task in $(tr , ' ' <<<"${tasks:-0}"); do
  [[ $task == "${LOST:-}" ]] || SLURM_ARRAY_TASK_ID=$task sh "${*: -1}" >&2
done
echo "7;cluster"
SH
chmod +x bin/sbatch
submit=(submit "${grid[@]:1}" --shards 3 --db "it's.db" --time=5 -- --mem 1G)
PATH=$PWD/bin:$PATH LOST=1 expect 0 "Runs to do: 24, in 3 of 3 shards." "${submit[@]}"
grep -q -- "--time=5 --mem 1G --parsable --dependency=afterany:7 " sbatch.log
PATH=$PWD/bin:$PATH expect 0 "in 1 of 3 shards." "${submit[@]}"
cmp <(results augbench.db) <(results "it's.db")
expect 0 "Runs to do: 0, in 0 of 3 shards." "${submit[@]}"
expect 2 "nothing was submitted" submit --dataset cora
expect 2 "makes the array itself" "${submit[@]}" --array=0-1%1
(
  flock 9
  expect 2 "is under way" "${submit[@]}"
) 9>"it's.db.shards/lock"
# The merge job leaves nothing that would bring a deleted store back.
PATH=$PWD/bin:$PATH expect 0 "Runs to do: 24" "${submit[@]/it\'s.db/gone.db}"
rm gone.db
PATH=$PWD/bin:$PATH expect 0 "Runs to do: 24" "${submit[@]/it\'s.db/gone.db}"
# A missing file does not hold up the others.
expect 2 "gone.db: 24 added" merge --db rest.db absent.db gone.db

# The other runs go on when data is missing.
expect 2 "skipped cora" run --dataset cora,synthetic --preset smoke --db partial.db
grep -q "2/2 runs" err

# Under `bazel run`, paths are relative to where the user stands.
mkdir user
BUILD_WORKING_DIRECTORY=$PWD/user expect 0 "Report: " report --db ../augbench.db --out there
[[ -s user/there/README.md ]]
