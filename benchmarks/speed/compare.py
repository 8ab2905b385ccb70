"""Times augbench beside PyTorch Geometric on each row of workloads.csv and prints the ratios.

The two take turns on the same core. Use an idle machine: only ratios from one sitting count.
"""

import argparse
import csv
import json
import os
import re
import sys
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import geometric_mean, median

from commands import BUILT, HERE, CommandError, program, run, train

WEIGHT_DECAY = "5e-4"  # the peer's default on nodes, given to both; on graphs it has none


@dataclass(frozen=True)
class Workload:
    dataset: str
    model: str
    method: str
    split: str
    epochs: str
    peer_style: str
    backbone: str = ""  # the settings of a gcn with a linear classifier

    @property
    def is_graph_task(self) -> bool:
        return self.model == "gin"

    def __str__(self) -> str:
        return f"{self.dataset} {self.model} {self.method}"


@dataclass(frozen=True)
class Cost:
    ms_per_epoch: float
    peak_mb: float


def time_augbench(augbench: Path, row: Workload) -> Cost:
    # augbench's time includes its set-up and the peer's does not, so it runs longer to spread that.
    # MH-Aug cannot: its acceptance rate, and with it the cost of an epoch, falls over time.
    epochs = int(row.epochs) * (1 if row.method == "mhaug" else 3)
    cell = [f"--{key}={getattr(row, key)}" for key in ("dataset", "model", "method", "split")]
    decay = "0" if row.is_graph_task else WEIGHT_DECAY
    settings = ["--set", f"epochs={epochs}", "--set", f"weight_decay={decay}"]
    if row.model == "gin":  # the peer's, on NCI1 too
        settings += ["--set", "dropout=0.5,lr=0.01"]
    if row.backbone:
        settings += ["--set", f"{row.backbone},classifier=linear"]
    timed = train(augbench, *cell, *settings, "--jobs=1")
    return Cost(timed.ms_per_epoch, timed.command.peak_mb)


def time_peer(python: Path, directory: Path, row: Workload, style: str) -> Cost:
    split = "standard" if row.is_graph_task else row.split  # there, one 81/9/10 fold
    flags = [f"--style={style}", f"--split={split}", f"--epochs={row.epochs}"]
    flags.append(f"--weight_decay={WEIGHT_DECAY}")
    if row.backbone:
        flags.append(f"--backbone={row.backbone}")
    peer = run(python, directory / "pyg_peer.py", row.dataset, row.model, row.method, *flags)
    result = json.loads(peer.output.splitlines()[-1])
    # Its own figure, which leaves out the compiler that torch.compile starts.
    return Cost(result["ms_per_epoch"], result["peak_mb"])


def time_both(args: argparse.Namespace, row: Workload) -> tuple[Workload, Cost, Cost]:
    """Returns the row with only the fastest of its styles, our cost and the peer's."""
    ours = []
    peer: dict[str, list[Cost]] = {style: [] for style in row.peer_style.split("|")}
    for _ in range(args.repeats):
        ours.append(time_augbench(args.augbench, row))
        for style, costs in peer.items():
            costs.append(time_peer(args.python, args.peer, row, style))
    fastest = min(peer, key=lambda style: compute_median_cost(peer[style]).ms_per_epoch)
    return (
        replace(row, peer_style=fastest),
        compute_median_cost(ours),
        compute_median_cost(peer[fastest]),
    )


def compute_median_cost(costs: list[Cost]) -> Cost:
    return Cost(median(c.ms_per_epoch for c in costs), median(c.peak_mb for c in costs))


def print_table(results: list[tuple[Workload, Cost, Cost]]) -> None:
    print(
        "| Data | Model | Method | Peer style | Peer ms/epoch | augbench ms/epoch | Speed-up "
        "| Peer MB | augbench MB | Memory ratio |\n|---|---|---|---|--:|--:|--:|--:|--:|--:|"
    )
    speedups: dict[str, list[float]] = {}
    memory = []
    for row, ours, peer in results:
        speedup = peer.ms_per_epoch / ours.ms_per_epoch
        speedups.setdefault("graphs" if row.is_graph_task else "nodes", []).append(speedup)
        memory.append(ours.peak_mb / peer.peak_mb)
        print(
            f"| {row.dataset} | {row.model} | {row.method} | {row.peer_style} "
            f"| {peer.ms_per_epoch:.2f} | {ours.ms_per_epoch:.2f} | {speedup:.1f} "
            f"| {peer.peak_mb:.0f} | {ours.peak_mb:.0f} | {memory[-1]:.2f} |"
        )
    print()
    for task, each in speedups.items():
        print(f"On {task}: geometric mean {geometric_mean(each):.1f}, lowest {min(each):.1f}.")
    print(f"Memory ratio: geometric mean {geometric_mean(memory):.2f}, highest {max(memory):.2f}.")


def parse_arguments() -> argparse.Namespace:
    cores = sorted(os.sched_getaffinity(0))
    built = BUILT / "tools/augbench"
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--augbench", type=program, default=str(built), help="default: the one in bazel-bin")
    add("--python", type=program, default=sys.executable, help="a Python with PyG, for the peer")
    add("--peer", type=Path, default=HERE / "peer", help="holds pyg_peer.py and workloads.csv")
    add("--workloads", type=Path, help="other rows to time, such as peer/more_workloads.csv")
    add("--rows", default="", help="a regular expression to find in 'DATASET MODEL METHOD'")
    add("--repeats", type=int, default=1, help="time each row so often and take the medians")
    add("--core", type=int, choices=cores, default=cores[-1], help="the core to run on")
    args = parser.parse_args()
    if args.repeats < 1:
        parser.error("--repeats must be at least 1")
    if not os.environ.get("AUGBENCH_DATA"):
        parser.error("set AUGBENCH_DATA to the directory of datasets, which the peer reads too")
    return args


def compare(args: argparse.Namespace) -> None:
    with (args.workloads or args.peer / "workloads.csv").open(
        encoding="utf-8-sig", newline=""
    ) as file:
        rows = [Workload(**fields) for fields in csv.DictReader(file)]
    rows = [row for row in rows if re.search(args.rows, str(row), re.IGNORECASE)]
    os.sched_setaffinity(0, {args.core})  # the children inherit it
    os.environ["PATH"] = f"{args.python.parent}:{os.environ['PATH']}"  # torch.compile needs its g++

    results, notes, failed = [], [], False
    for row in rows:
        try:
            print(f"timing {row}", file=sys.stderr)
            results.append(time_both(args, row))
        except CommandError as error:
            print(error, file=sys.stderr)
            notes.append(f"- FAILED {row}: {str(error).splitlines()[-1]}")
            failed = True

    if results:
        print_table(results)
    if notes:
        print("", *notes, sep="\n")
    if failed or not results:
        sys.exit("compare: a row failed" if failed else "compare: no row was timed")


if __name__ == "__main__":
    try:
        compare(parse_arguments())
    except (OSError, re.error) as error:
        sys.exit(f"compare: {error}")
