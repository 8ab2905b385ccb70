"""Tuning, and its result."""

import shutil
import tempfile
import warnings
import weakref
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NotRequired, TypedDict, Unpack

import pandas as pd

from augbench._dataset import Data, open_dataset
from augbench._flags import (
    DEFAULT_DB,
    Names,
    ReadOptions,
    Settings,
    SettingValue,
    StrPath,
    format_flags,
    resolve_path,
)
from augbench._predictions import predict_dataset
from augbench._process import RunFailedError, run_command
from augbench._report import Report


class BestConfig(TypedDict):
    """The configuration with the best validation score. Scores are in percent."""

    model: str
    method: str
    settings: dict[str, SettingValue]
    metric: str
    validation: float
    test: float
    test_low: float
    test_high: float
    ensemble_size: int
    notes: list[str]
    baselines: NotRequired[list[dict[str, str | float]]]


class Study(Report):
    """The result of `tune`: its report, and the trained model of the best configuration.

    Attributes:
        best: That configuration and its scores.
    """

    def __init__(
        self,
        directory: Path,
        checkpoint: Path,
        data: Data,
        labels: pd.Series | None,
        columns: Mapping[str, str],
    ) -> None:
        super().__init__(directory)
        self.best: BestConfig = self._summary["best"]
        self._checkpoint = checkpoint
        self._data = data
        self._labels = labels
        self._columns = columns

    def predict(
        self,
        data: Data | None = None,
        *,
        all_examples: bool = False,
        embeddings: bool = False,
        verbose: bool = False,
        **read_options: Unpack[ReadOptions],
    ) -> pd.DataFrame:
        """Calls `augbench.predict` with the best model, by default on the tuned data.

        `read_options` override those that `tune` was given.
        """
        options: ReadOptions = {"columns": self._columns, **read_options}
        with open_dataset(self._data if data is None else data, options) as dataset:
            return predict_dataset(
                dataset,
                self._checkpoint,
                self._labels,
                all_examples=all_examples,
                embeddings=embeddings,
                verbose=verbose,
            )

    def save_checkpoint(self, path: StrPath) -> None:
        """Writes the best model to a new file for `augbench.predict`."""
        contents = self._checkpoint.read_bytes()
        with resolve_path(path).open("xb") as file:
            file.write(contents)


def tune(
    data: Data,
    *,
    budget: str | None = None,
    models: Names | None = None,
    methods: Names | None = None,
    metric: str | None = None,
    trials: int | None = None,
    reruns: int | None = None,
    settings: Settings | None = None,
    ranges: Mapping[str, Sequence[SettingValue]] | None = None,
    name: str | None = None,
    db: StrPath = DEFAULT_DB,
    report: StrPath | None = None,
    checkpoint: StrPath | None = None,
    device: str | None = None,
    jobs: int | None = None,
    verbose: bool = True,
    **read_options: Unpack[ReadOptions],
) -> Study:
    """Tunes and compares models and methods on `data`, and trains the best.

    Repeating a call resumes it from `db`. None selects the default of `augbench tune`. Failed
    trials give a warning, unless no model could be trained.

    Args:
        data: As for `run`, but one dataset.
        budget: A duration, such as "90s" or "10m".
        settings: Hyperparameters that are fixed and not searched.
        ranges: The values to search, such as {"hidden": [32, 64]}.
        name: What the store and reports call in-memory data.
        report: The report's directory. By default it is deleted with the Study.
        checkpoint: A file in which to save the best model.
        verbose: Whether to print progress and the verdicts to sys.stderr.
    """
    directory = Path(tempfile.mkdtemp(prefix="augbench-"))
    report = directory / "report" if report is None else resolve_path(report)
    # The Study has a private copy, which no later call overwrites.
    private_checkpoint = directory / "checkpoint"
    checkpoint = private_checkpoint if checkpoint is None else resolve_path(checkpoint)
    flags = format_flags(
        budget=budget,
        model=models,
        method=methods,
        metric=metric,
        trials=trials,
        reruns=reruns,
        set=settings,
        range=ranges,
        db=resolve_path(db),
        report=report,
        checkpoint=checkpoint,
        device=device,
        jobs=jobs,
    )
    try:
        with open_dataset(data, read_options, name) as dataset:
            try:
                run_command(
                    ["tune", *dataset.flags, *flags], directory=dataset.directory, verbose=verbose
                )
            except RunFailedError as error:
                warnings.warn(str(error), RuntimeWarning, stacklevel=2)
        study = Study(
            report, private_checkpoint, data, dataset.labels, read_options.get("columns", {})
        )
        # Multi-label data gets no checkpoint, and an earlier file must not pass for one.
        if checkpoint != private_checkpoint and f"Checkpoint: {checkpoint}" in study.best["notes"]:
            shutil.copyfile(checkpoint, private_checkpoint)
    except BaseException:
        shutil.rmtree(directory)
        raise
    weakref.finalize(study, shutil.rmtree, directory, ignore_errors=True)
    return study
