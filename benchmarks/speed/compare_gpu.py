"""Checks augbench on a GPU: its scores against the CPU's, and its speed against PyTorch Geometric.

Exits 1 if the scores differ by more than noise or a speed-up falls short of its target.
"""

import argparse
import csv
import json
import math
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median, variance

from commands import HERE, CommandError, program, run
from compare import WEIGHT_DECAY

METHODS = ("vanilla", "dropedge", "mixup", "mhaug")
STYLES = ("stock", "tuned", "compiled")
NOISE = 3  # standard errors

Runs = list[dict[str, str]]


@dataclass(frozen=True)
class SpeedCase:
    dataset: str
    method: str
    split: str
    epochs: int
    seeds: int
    target: float


SPEED_CASES = (
    SpeedCase("cora", "vanilla", "standard", 200, 100, 20),
    SpeedCase("cora", "mixup", "60/20/20", 200, 100, 20),
    SpeedCase("cora", "mhaug", "standard", 7000, 100, 20),
    SpeedCase("computers", "vanilla", "standard", 200, 1, 3),
)


def train(augbench: Path, *flags: str) -> tuple[Runs, float]:
    """Returns the runs and the seconds that the whole command took."""
    with tempfile.TemporaryDirectory() as directory:
        store = Path(directory) / "runs.db"
        start = time.perf_counter()
        run(augbench, "run", "--model=gcn", "--db", store, *flags)
        seconds = time.perf_counter() - start
        exported = run(augbench, "export", "--db", store, "--format=csv").output
    return list(csv.DictReader(exported.splitlines())), seconds


def check_scores_match(augbench: Path) -> bool:
    print("| Method | CPU | GPU | Allowed difference |\n|---|--:|--:|--:|")
    agree = True
    for method in METHODS:
        flags = ("--dataset=cora", f"--method={method}", "--seeds=10")
        cpu, gpu = (
            [float(row["test"]) for row in train(augbench, *flags, f"--device={device}")[0]]
            for device in ("cpu", "cuda")
        )
        allowed = NOISE * math.sqrt(variance(cpu) / len(cpu) + variance(gpu) / len(gpu))
        agree &= abs(mean(cpu) - mean(gpu)) <= allowed
        print(f"| {method} | {mean(cpu):.2f} | {mean(gpu):.2f} | {allowed:.2f} |", flush=True)
    return agree


def measure_peer_seconds(python: Path, speed_case: SpeedCase, style: str) -> float:
    """Returns what the peer's epochs would take for all seeds, without its start-up."""
    flags = [
        f"--style={style}",
        f"--split={speed_case.split}",
        f"--epochs={speed_case.epochs}",
        "--device=cuda",
    ]
    output = run(
        python, HERE / "peer/pyg_peer.py", speed_case.dataset, "gcn", speed_case.method, *flags
    ).output
    return (
        float(json.loads(output.splitlines()[-1])["ms_per_epoch"])
        * speed_case.epochs
        * speed_case.seeds
        / 1e3
    )


def measure_augbench_seconds(augbench: Path, speed_case: SpeedCase) -> tuple[float, float]:
    """Returns the seconds of the whole command, and of its slowest run."""
    flags = [
        f"--{key}={getattr(speed_case, key)}" for key in ("dataset", "method", "split", "seeds")
    ]
    flags += ["--set", f"epochs={speed_case.epochs}", "--set", f"weight_decay={WEIGHT_DECAY}"]
    runs, seconds = train(augbench, *flags, "--device=cuda")
    return seconds, max(float(row["train_seconds"]) for row in runs)


def check_speedups(args: argparse.Namespace) -> bool:
    print(
        "\n| Data | Method | Seeds | Peer style | Peer s | augbench s | Speed-up | Target |\n"
        "|---|---|--:|---|--:|--:|--:|--:|"
    )
    hold = True
    for speed_case in SPEED_CASES:
        peer, style = min(
            (measure_peer_seconds(args.python, speed_case, style), style) for style in args.styles
        )
        timings = [measure_augbench_seconds(args.augbench, speed_case) for _ in range(args.repeats)]
        # A grid is charged the whole command. One run is charged its train_seconds.
        ours = median(command if speed_case.seeds > 1 else alone for command, alone in timings)
        hold &= peer / ours >= speed_case.target
        print(
            f"| {speed_case.dataset} | {speed_case.method} | {speed_case.seeds} | {style} "
            f"| {peer:.2f} | {ours:.2f} | {peer / ours:.1f} | {speed_case.target} |",
            flush=True,
        )
    return hold


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    add = parser.add_argument
    add("--augbench", type=program, required=True, help="a CUDA build")
    add("--python", type=program, default=sys.executable, help="a Python with PyG and CUDA")
    add("--styles", nargs="+", choices=STYLES, default=STYLES, help="the peer's styles to try")
    add("--repeats", type=int, default=3, help="time augbench so often and take the median")
    args = parser.parse_args()
    try:
        if not all([check_scores_match(args.augbench), check_speedups(args)]):
            sys.exit("compare_gpu: a check failed")
    except CommandError as error:
        sys.exit(f"compare_gpu: {error}")


if __name__ == "__main__":
    main()
