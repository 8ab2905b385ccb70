"""Runs a user's training function on augbench's splits."""

import csv
import dataclasses
import json
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, Unpack

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from augbench._arrays import Arrays, convert_to_numpy
from augbench._dataset import Data, open_dataset
from augbench._flags import DEFAULT_DB, ReadOptions, Settings, StrPath, format_flags, resolve_path
from augbench._process import run_command
from augbench._runs import select_runs


@dataclasses.dataclass(frozen=True, eq=False)
class Task:
    """The input of one training run. Its arrays are copies, which the function may modify.

    An example is a node, or a graph if `ptr` is not None.

    Attributes:
        x: (nodes, features), scaled as for augbench's models. A SciPy CSR array if it is sparse
            and has over 2**28 cells.
        edge_index: (2, edges). An undirected edge appears in both directions.
        edge_weight: (edges,), or None if the edges have no weights.
        ptr: Graph g has the nodes ptr[g] to ptr[g + 1] - 1.
        y: Each example's class index, or for multi-label data a row of 0 and 1. It is -1 outside
            the training and validation sets.
        seed: The seed for the function's random number generators.
    """

    dataset: str
    x: NDArray[np.float32]
    edge_index: NDArray[np.int64]
    edge_weight: NDArray[np.float32] | None
    ptr: NDArray[np.int64] | None
    y: NDArray[np.int64]
    train_mask: NDArray[np.bool_]
    val_mask: NDArray[np.bool_]
    test_mask: NDArray[np.bool_]
    num_classes: int
    metric: str
    seed: int
    split_index: int

    def to_pyg(self) -> Any:
        """Returns the arrays as a PyG Data, with `batch` for a set of graphs."""
        import torch
        from torch_geometric.data import Data

        arrays = {name: value for name, value in vars(self).items() if hasattr(value, "dtype")}
        if not isinstance(self.x, np.ndarray):
            arrays["x"] = self.x.toarray()
        if self.ptr is not None:
            arrays["batch"] = np.repeat(np.arange(len(self.ptr) - 1), np.diff(self.ptr))
        return Data(**{name: torch.from_numpy(array) for name, array in arrays.items()})


def evaluate(
    train: Callable[[Task], Any],
    data: Data,
    *,
    method: str,
    model: str = "gcn",
    seeds: int = 10,
    split: str | None = None,
    metric: str | None = None,
    settings: Settings | None = None,
    source: str = "python",
    replace: bool = False,
    name: str | None = None,
    db: StrPath = DEFAULT_DB,
    verbose: bool = True,
    **read_options: Unpack[ReadOptions],
) -> pd.DataFrame:
    """Calls `train` on each split that `run` would use, and scores and stores its predictions.

    Returns a row for each run, as `export` does. If `train` raises, the runs before it are stored.

    Args:
        train: Takes a Task, which has no test labels. Returns an array or a tensor with a row of
            logits or probabilities for each example, or with each example's class index.
        data: As for `run`, but one dataset.
        method: The runs' method. Reports compare it with the "vanilla" of the same `source`.
        model: The runs' model. Use a built-in model's name to share its table.
        metric: By default that of the data.
        settings: Hyperparameters to record. Runs with different settings are never pooled.
        replace: Whether to overwrite stored runs. Otherwise different scores are an error.
        verbose: Whether to print progress to sys.stderr.
    """
    db = resolve_path(db)
    settings_json = json.dumps(dict(settings or {}), default=np.generic.item)
    shared_fields = {"model": model, "method": method, "settings": settings_json}
    with (
        open_dataset(data, read_options, name) as dataset,
        tempfile.TemporaryDirectory(prefix="augbench-") as directory_name,
    ):
        directory = Path(directory_name)
        split_flags = format_flags(split=split, seeds=seeds, out=directory, exact_ids=True)
        run_command(
            ["splits", *dataset.flags, *split_flags], directory=dataset.directory, warn=True
        )
        import_flags = format_flags(
            source=source, metric=metric, replace=replace, db=db, print_keys=True
        )
        keys: list[str] = []
        pending_rows: list[dict[str, str]] = []

        def import_pending_rows() -> None:
            path = directory / "runs.csv"
            pd.DataFrame(pending_rows).to_csv(path, index=False)
            pending_rows.clear()
            arguments = ["import", str(path), *dataset.flags, *import_flags]
            output = run_command(arguments, directory=dataset.directory, capture_output=True)
            keys.extend(output.split())

        try:
            for row in _train_each_split(train, directory, metric, method if verbose else None):
                pending_rows.append(row | shared_fields)
                # Each import loads the data, so only the first run, which reveals most errors,
                # has one of its own.
                if not keys:
                    import_pending_rows()
        finally:
            if pending_rows:
                import_pending_rows()
    return select_runs(db, keys)


def _train_each_split(
    train: Callable[[Task], Any], directory: Path, metric: str | None, progress_label: str | None
) -> Iterator[dict[str, str]]:
    """Yields a row for `augbench import` for each final run of the splits in `directory`."""
    with (directory / "splits.csv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file))
    with np.load(directory / "data.npz") as archive:
        arrays = dict(archive)
    (directory / "data.npz").unlink()
    indices = [index for index, row in enumerate(rows) if row["role"] == "final"]
    for run_number, index in enumerate(indices, start=1):
        row = rows[index] | {"metric": metric or rows[index]["metric"]}
        task = _make_task(arrays, index, row)
        start = time.perf_counter()
        result = train(task)
        predictions = convert_to_numpy(result)
        seconds = time.perf_counter() - start
        if predictions.dtype.kind not in "biuf" or predictions.ndim == 0:
            raise TypeError(
                f"train returned {type(result).__name__}; expected an array of predictions with a "
                f"row for each of {len(task.y)} examples"
            )
        np.save(directory / f"{index}.npy", predictions.astype(np.float32))
        if progress_label is not None:
            print(f"{progress_label}: {run_number}/{len(indices)} runs", file=sys.stderr)
        yield row | {"predictions": f"{index}.npy", "train_seconds": f"{seconds:.6f}"}


def _make_task(arrays: Arrays, index: int, row: dict[str, str]) -> Task:
    train_mask, val_mask, test_mask = (
        arrays[f"{subset}_masks"][index].copy() for subset in ("train", "val", "test")
    )
    y = arrays["y"].astype(np.int64)
    class_count = y.shape[1] if y.ndim == 2 else int(y.max()) + 1
    y[~(train_mask | val_mask)] = -1
    return Task(
        dataset=row["dataset"],
        x=_copy_features(arrays),
        edge_index=arrays["edge_index"].copy(),
        edge_weight=arrays["edge_weight"].copy() if "edge_weight" in arrays else None,
        ptr=arrays["ptr"].copy() if "ptr" in arrays else None,
        y=y,
        train_mask=train_mask,
        val_mask=val_mask,
        test_mask=test_mask,
        num_classes=class_count,
        metric=row["metric"],
        seed=int(row["seed"]),
        split_index=int(row["split_index"]),
    )


def _copy_features(arrays: Arrays) -> Any:
    if "x" in arrays:
        return arrays["x"].copy()
    from scipy.sparse import csr_array

    parts = (arrays["x_data"], arrays["x_indices"], arrays["x_indptr"])
    return csr_array(parts, shape=tuple(arrays["x_shape"]), copy=True)
