"""Writes DataFrames as the tables of a dataset, and restores their ids and labels from text."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

# The command line's names for each role, in its order of preference.
_ID_NAMES = ["id", "node_id", "nodeid", "node id", "node", "vertex", "vertex_id"]
_GRAPH_NAMES = ["graph", "graph_id", "id"]
_LABEL_NAMES = ["label", "labels", "class", "target"]


def write_tables(
    tables: Sequence[pd.DataFrame], columns: Mapping[str, str], directory: Path
) -> tuple[pd.Series | None, pd.Series | None]:
    """Writes nodes, edges and optionally graphs. Returns the examples' ids and labels."""
    if len(tables) not in (2, 3):
        raise ValueError(
            f"got {len(tables)} DataFrames; expected (nodes, edges) or (nodes, edges, graphs)"
        )
    id_names = [columns["id"]] if "id" in columns else _ID_NAMES
    nodes = _prefix_numeric_categories(_add_id_column(tables[0], id_names), columns)
    frames = {"nodes": nodes, "edges": _reset_index(tables[1])}
    if len(tables) == 3:
        id_names = [columns["graph"]] if "graph" in columns else _GRAPH_NAMES
        frames["graphs"] = _add_id_column(tables[2], id_names)
    directory.mkdir()
    for name, frame in frames.items():
        table = pa.Table.from_arrays(
            [_convert_column(column) for _, column in frame.items()],
            names=[str(column_name) for column_name in frame.columns],
        )
        # The file is read once, so encoding it would cost more time than it saves.
        pq.write_table(
            table,
            directory / f"{name}.parquet",
            compression="none",
            use_dictionary=False,
            write_statistics=False,
        )
    examples = frames.get("graphs", frames["nodes"])
    label_names = [columns["label"]] if "label" in columns else _LABEL_NAMES
    return _find_column(examples, id_names), _find_column(examples, label_names)


def restore_values(texts: pd.Series, original: pd.Series | None) -> pd.Series:
    """Returns the values of `original` that the command line wrote as `texts`, with their dtype.

    Without an `original` that has them all, returns integers if every text is one, else `texts`.
    """
    if original is not None:
        indices = _find_indices(pa.array(texts), _convert_column(original))
        if indices.null_count == 0:
            return original.iloc[indices.to_numpy()].set_axis(texts.index)
    return texts.astype("int64") if texts.str.fullmatch(r"0|-?[1-9][0-9]{0,17}").all() else texts


def _find_indices(texts: pa.Array, values: pa.Array) -> pa.Array:
    """Returns for each text the index of the first value that it denotes, or null."""
    if pa.types.is_dictionary(values.type):
        values = values.cast(values.type.value_type)
    if pa.types.is_integer(values.type) or pa.types.is_floating(values.type):
        try:
            return pc.index_in(texts.cast(values.type), value_set=values)
        except pa.ArrowInvalid:
            return pa.nulls(len(texts))
    # The command line trims cells, and composes the accents of labels.
    queries, keys = (
        pc.utf8_normalize(pc.ascii_trim_whitespace(array.cast(pa.large_string())), "NFD")
        for array in (texts, values)
    )
    return pc.index_in(queries, value_set=keys)


def _find_column(frame: pd.DataFrame, names: Sequence[str]) -> pd.Series | None:
    columns = {str(name).strip().casefold(): column for name, column in frame.items()}
    return next((columns[key] for name in names if (key := name.casefold()) in columns), None)


def _reset_index(frame: pd.DataFrame) -> pd.DataFrame:
    """Makes columns of the named levels of the index."""
    names = [name for name in frame.index.names if name is not None and name not in frame.columns]
    return frame.reset_index(names) if names else frame


def _add_id_column(frame: pd.DataFrame, id_names: Sequence[str]) -> pd.DataFrame:
    """Takes the ids from the index unless a column has them."""
    reset_frame = _reset_index(frame)
    if _find_column(reset_frame, id_names) is not None or frame.index.nlevels > 1:
        return reset_frame
    return frame.reset_index(names=id_names[0])


def _prefix_numeric_categories(nodes: pd.DataFrame, columns: Mapping[str, str]) -> pd.DataFrame:
    """Spells the categories of features as NAME=VALUE where they would be read as numbers.

    The flag --categorical is no substitute, since it also exempts a column from the leak check.
    """
    role_names = [*_ID_NAMES, *_GRAPH_NAMES, *_LABEL_NAMES, "split", *columns.values()]
    excluded_names = {name.casefold() for name in role_names}
    nodes = nodes.copy(deep=False)
    for name, column in nodes.select_dtypes("category").items():
        texts = column.cat.categories.astype(str)
        is_numeric = pd.to_numeric(texts, errors="coerce").notna().all()
        if is_numeric and str(name).strip().casefold() not in excluded_names:
            nodes[name] = column.cat.rename_categories([f"{name}={text}" for text in texts])
    return nodes


def _convert_column(column: pd.Series) -> pa.Array | pa.ChunkedArray:
    if isinstance(column.dtype, pd.SparseDtype):
        column = column.sparse.to_dense()
    if isinstance(column.dtype, pd.CategoricalDtype) and isinstance(
        column.cat.categories, pd.IntervalIndex
    ):
        column = column.cat.rename_categories(str)
    # The command line reads no mixed types and no objects such as UUIDs, but it reads their text.
    kind = pd.api.types.infer_dtype(column)
    if kind.startswith("mixed") and not column.map(pd.api.types.is_list_like).any():
        column = column.astype(str)
    return pa.array(column, from_pandas=True)
