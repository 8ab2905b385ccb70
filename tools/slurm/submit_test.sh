#!/usr/bin/env bash
# Runs `submit` against mock sbatch and squeue commands, whose jobs stay queued.
set -euo pipefail

augbench=$(realpath "$1")
cd "$TEST_TMPDIR"
export AUGBENCH_OFFLINE=1 AUGBENCH_DATA="$PWD/it's data" XDG_CACHE_HOME=$PWD/cache PATH=$PWD/bin:$PATH
trap 'echo "failed at line ${BASH_LINENO[0]/#0/$LINENO}; the last output was:"; cat out' ERR
set -o errtrace

# The file `queue` has a line "CLUSTER ID" per job. The output follows the Slurm manual pages.
mkdir bin
cat >bin/sbatch <<'SH'
#!/usr/bin/env bash
cluster=${SLURM_CLUSTERS:-} quiet=
for option; do
  case $option in
    --clusters=*) cluster=${option#*=} ;;
    --qui* | -Q*) quiet=1 ;;
    --partition=absent) exit 1 ;;
    --test-only) exit 0 ;;
  esac
done
id=$((100 + $(wc -l <queue)))
IFS=, read -ra clusters <<<"$cluster"
if [[ $cluster ]]; then cluster=${clusters[id % ${#clusters[@]}]}; fi
echo "${cluster:-local} $id" >>queue
printf %b "${BANNER:-}"
[[ $quiet ]] || echo "$id${cluster:+;$cluster}"
printf %b "${FOOTER:-}"
SH
cat >bin/squeue <<'SH'
#!/usr/bin/env bash
cluster=${SLURM_CLUSTERS:-local}
for option; do
  if [[ $option == --clusters=* ]]; then cluster=${option#*=} && echo "CLUSTER: $cluster"; fi
done
[[ ${SQUEUE_STATES:-}${SQUEUE_PARTITION:-}${SQUEUE_USERS:-} ]] || sed -n "s/^$cluster //p" queue
SH
chmod +x bin/*

# expect_submit CODE TEXT JOB_COUNT OPTION...: checks the exit code, the output and the queue.
expect_submit() {
  local code=0
  "$augbench" submit quickstart --preset smoke --shards 2 "${@:4}" >out 2>&1 || code=$?
  [[ $code == "$1" ]]
  grep -qF -- "$2" out
  [[ $(wc -l <queue) == "$3" ]]
}

: >queue
expect_submit 0 "Job 100 runs" 2 --clusters=east,west
[[ $(cat queue) == $'east 100\neast 101' ]]
expect_submit 2 "scancel --clusters=east 100" 2

: >queue
expect_submit 0 "Job 100 runs" 2
for variable in SQUEUE_STATES=R SQUEUE_PARTITION=gpu SQUEUE_USERS=other SLURM_CLUSTERS=west; do
  (
    export "${variable?}"
    expect_submit 2 "has not ended" 2
  )
done

for option in --quiet -Q; do
  : >queue
  expect_submit 0 "Job 101 then" 2 -- $option
done
: >queue
BANNER='Welcome\n2027\n' FOOTER='\n3 jobs; 10 hours left\n' expect_submit 0 "Job 100 runs" 2
expect_submit 2 "has not ended" 2

# A job that was not queued does not block the next submission, and one with an unknown id does.
: >queue
expect_submit 2 "did not queue" 0 --partition=absent
expect_submit 2 "did not queue" 0 --test-only
expect_submit 2 "printed no job id" 1 --qui
expect_submit 2 "is unknown" 1
rm augbench.db.shards/jobs

# Under --export=NONE a task starts with an empty environment.
: >queue
ATEN_CPU_CAPABILITY=avx2 expect_submit 0 "Job 100 runs" 2 --export=NONE
sed 's/^exec .*/env/' augbench.db.shards/shard.sh | env -i /bin/sh >out
grep -qxF "AUGBENCH_DATA=$AUGBENCH_DATA" out
grep -qxF "AUGBENCH_CACHE=$PWD/cache/augbench" out
env -i SLURM_ARRAY_TASK_ID=0 /bin/sh augbench.db.shards/shard.sh >out 2>&1
"$augbench" export --db augbench.db.shards/0.db >out
grep -q ", AVX2" out
