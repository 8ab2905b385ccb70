from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import augbench

QUICK = {"models": "mlp", "methods": "vanilla", "trials": 1, "reruns": 1, "verbose": False}


@pytest.fixture
def frames():
    index = np.arange(60)
    nodes = pd.DataFrame(
        {
            "id": index,
            "label": np.where(index % 2, "a", "b"),
            "score": np.sin(index),
            "zone": pd.Categorical(1000 * (index % 3)),
        }
    )
    return nodes, pd.DataFrame({"source": index, "target": (index + 2) % 60})


def test_numeric_and_interval_categoricals_stay_categories(frames):
    nodes, edges = frames
    text = augbench.inspect((nodes.assign(band=pd.cut(nodes["score"], 4)), edges))
    assert "zone (3 values)" in text
    assert "band (4 values)" in text
    label_copy = pd.Categorical(nodes["id"] % 2)
    assert "determine the labels" in augbench.inspect((nodes.assign(copy=label_copy), edges))


def test_predict_warns_of_a_new_category(frames):
    nodes, edges = frames
    study = augbench.tune(frames, **QUICK, checkpoint="model")
    with pytest.warns(UserWarning, match="new category in 60 rows"):
        study.predict((nodes.assign(zone=pd.Categorical([7] * 60)), edges), all_examples=True)
    with pytest.raises(FileExistsError):
        study.save_checkpoint("model")


def test_tune_does_not_replace_a_file_that_is_not_a_checkpoint(frames):
    Path("user.csv").write_text("a,b\n")
    with pytest.raises(augbench.AugbenchError, match="other than a checkpoint"):
        augbench.tune(frames, **QUICK, checkpoint="user.csv")
    assert Path("user.csv").read_text() == "a,b\n"
