"""Predicts with a checkpoint."""

import tempfile
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd

from augbench._dataset import Dataset
from augbench._flags import format_flags
from augbench._process import run_command
from augbench._tables import restore_values


def predict_dataset(
    dataset: Dataset,
    checkpoint: Path,
    labels: pd.Series | None,
    *,
    all_examples: bool,
    embeddings: bool,
    verbose: bool,
) -> pd.DataFrame:
    """Returns the rows of `augbench predict`, with the dataset's ids and the values of `labels`."""
    with tempfile.TemporaryDirectory(prefix="augbench-") as directory:
        csv_path = Path(directory, "predictions.csv")
        embeddings_path = Path(directory, "embeddings.npy") if embeddings else None
        flags = format_flags(
            checkpoint=checkpoint,
            out=csv_path,
            embeddings=embeddings_path,
            all=all_examples,
            exact_ids=True,
        )
        run_command(
            ["predict", *dataset.flags, *flags],
            directory=dataset.directory,
            verbose=verbose,
            warn=True,
        )
        predictions = pd.read_csv(
            csv_path, dtype=defaultdict(lambda: "float", id="str", label="str"), na_filter=False
        )
        predictions["id"] = restore_values(predictions["id"], dataset.ids)
        predictions["label"] = restore_values(predictions["label"], labels)
        if embeddings_path:
            predictions["embedding"] = list(np.load(embeddings_path))
        return predictions
