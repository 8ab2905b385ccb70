#!/usr/bin/env python3
"""Runs the checks of an archive from pack_gpu_check, most important first, and prints a table.

Run it with the Python whose PyTorch the archive was built against. Further options go to
compare_gpu.py. Exits 1 unless every check passes.
"""

import argparse
import contextlib
import os
import signal
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path

import torch

ROOT = Path(__file__).resolve().parent
KERNEL_TESTS = """Activation Aggregate Attention BatchNorm EarlyStopping Linear Losses MaskedGraph
    Maximum Optimizer Rows Sampling TopNeighbors"""


@dataclass(frozen=True)
class Check:
    name: str
    command: list[str]
    shard_count: int = 1  # of a GoogleTest binary, which run at once
    variables: dict[str, str] = field(default_factory=dict)


def list_checks(device: str, store_directory: Path, compare_options: list[str]) -> list[Check]:
    augbench, tests = str(ROOT / "bin/augbench"), str(ROOT / "bin/device_tests")
    shard_count = min(len(os.sched_getaffinity(0)), 8)
    run = [augbench, "run", f"--device={device}", f"--db={store_directory}/runs.db"]
    checks = [
        # Without a usable GPU the tests would skip, so this fails first and says why.
        Check("quickstart", [*run, "quickstart", "--preset=smoke"]),
        Check("tests", [tests, f"--gtest_filter=*/{device}", "--gtest_brief=1"], shard_count),
        Check("gate_builtin", [*run, "gate_builtin"]),
    ]
    if device == "cpu":
        return checks
    compare = [sys.executable, str(ROOT / "compare_gpu.py"), f"--augbench={augbench}"]
    checks.append(Check("scores_and_speed", [*compare, *compare_options]))
    kernel_filter = ":".join(f"On/{name}Test.*/cuda" for name in KERNEL_TESTS.split())
    for tool in ("memcheck", "racecheck", "initcheck"):
        command = ["compute-sanitizer", f"--tool={tool}", "--error-exitcode=1", tests]
        # Without libtorch's cache, each tensor is an allocation whose bounds can be checked.
        variables = {"PYTORCH_NO_CUDA_MEMORY_CACHING": "1"}
        checks.append(
            Check(tool, [*command, f"--gtest_filter={kernel_filter}"], shard_count, variables)
        )
    return checks


def run_check(check: Check, log_path: Path, deadline: float) -> str:
    """Returns "passed", "failed" or "timed out"."""
    libraries = [ROOT / "lib", Path(torch.__path__[0]) / "lib", os.environ.get("LD_LIBRARY_PATH")]
    variables = os.environ | check.variables
    variables["LD_LIBRARY_PATH"] = ":".join(str(path) for path in libraries if path)
    variables["GTEST_TOTAL_SHARDS"] = str(check.shard_count)
    with log_path.open("a") as log:
        processes = [
            subprocess.Popen(
                check.command,
                stdout=log,
                stderr=log,
                env=variables | {"GTEST_SHARD_INDEX": str(shard)},
                start_new_session=True,
            )
            for shard in range(check.shard_count)
        ]
    try:
        exit_codes = [process.wait(deadline - time.monotonic()) for process in processes]
    except subprocess.TimeoutExpired:
        return "timed out"
    finally:
        for process in processes:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    return "failed" if any(exit_codes) else "passed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "--device",
        choices=["cuda", "cpu"],
        default="cuda",
        help="cpu runs the checks without a GPU",
    )
    parser.add_argument("--timeout", type=float, default=570, help="seconds for all checks")
    parser.add_argument("--only", nargs="+", metavar="CHECK", help="run only these checks")
    parser.add_argument("--logs", type=Path, help="the directory for each check's output")
    args, compare_options = parser.parse_known_args()
    output_directory = args.logs or Path(tempfile.mkdtemp(prefix="augbench-gpu-check-"))
    output_directory.mkdir(parents=True, exist_ok=True)
    deadline = time.monotonic() + args.timeout

    print(f"Logs: {output_directory}\n\n| Check | Result | Seconds |\n|---|---|--:|")
    results = []
    with tempfile.TemporaryDirectory() as store_directory:
        for check in list_checks(args.device, Path(store_directory), compare_options):
            if args.only and check.name not in args.only:
                continue
            start = time.monotonic()
            results.append(run_check(check, output_directory / f"{check.name}.log", deadline))
            print(f"| {check.name} | {results[-1]} | {time.monotonic() - start:.0f} |", flush=True)
    sys.exit(0 if set(results) == {"passed"} else 1)


if __name__ == "__main__":
    main()
