"""Runs programs, and measures what they cost."""

import argparse
import csv
import os
import shutil
import subprocess
import tempfile
import time
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILT = HERE.parent.parent / "bazel-bin"


class CommandError(Exception):
    pass


@dataclass(frozen=True)
class Finished:
    output: str
    seconds: float
    peak_mb: float


@dataclass(frozen=True)
class Training:
    """Summed over the runs of one command."""

    epochs: int
    train_seconds: float
    command: Finished

    @property
    def ms_per_epoch(self) -> float:
        return 1e3 * self.train_seconds / max(self.epochs, 1)


def run(*command: str | Path, variables: Mapping[str, str] = {}) -> Finished:
    with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
        start = time.perf_counter()
        process = subprocess.Popen(
            command, stdout=output, stderr=errors, env={**os.environ, **variables}
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            raise CommandError(errors.read().strip() or f"exit code {process.returncode}")
        return Finished(output.read(), seconds, usage.ru_maxrss / 1024)


def train(augbench: Path, *flags: str, variables: Mapping[str, str] = {}) -> Training:
    """Runs one seed into a fresh store."""
    with tempfile.TemporaryDirectory() as directory:
        store = Path(directory) / "runs.db"
        command = run(augbench, "run", *flags, "--seeds=1", "--db", store, variables=variables)
        exported = run(augbench, "export", "--db", store, "--format", "csv").output
    runs = list(csv.DictReader(exported.splitlines()))
    return Training(
        sum(int(each["epochs"]) for each in runs),
        sum(float(each["train_seconds"]) for each in runs),
        command,
    )


def program(name: str) -> Path:
    if (path := shutil.which(name)) is None:
        raise argparse.ArgumentTypeError(f"{name} is not a program")
    return Path(path).absolute()
