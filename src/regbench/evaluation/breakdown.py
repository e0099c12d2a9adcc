"""Where systems err: accuracy by any columns of the table of slots, and where two disagree."""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from regbench.evaluation.metric import ratio
from regbench.evaluation.resampling import bootstrap_intervals
from regbench.evaluation.seeds import widened
from regbench.evaluation.slot_table import DISTANCES

_MOST_VALUES = 10  # of a number; with more, it is cut into `_BINS` of about equal size
_BINS = 5
_RESAMPLES = 2000


def _levels(column: pd.Series) -> pd.Categorical:
    """Turn a column into categories, in the order in which a reader expects them."""
    known = column.dropna()
    if not pd.api.types.is_numeric_dtype(column) or pd.api.types.is_bool_dtype(column):
        names = known.astype(str)
        order = DISTANCES if column.name == "distance" else sorted(set(names))
    else:
        is_binned = known.nunique() > _MOST_VALUES
        cuts = np.quantile(known, np.arange(1, _BINS) / _BINS) if is_binned else np.unique(known)
        bins = known.groupby(np.searchsorted(cuts, known))
        spans = bins.agg(lambda v: " to ".join(dict.fromkeys([f"{v.min():g}", f"{v.max():g}"])))
        names, order = pd.Series(spans.to_numpy()[bins.ngroup()], known.index), spans.tolist()
    return pd.Categorical(
        names.reindex(column.index, fill_value="none"), list(dict.fromkeys([*order, "none"]))
    )


def _interval(cell: pd.DataFrame, seed: int) -> tuple[float, float]:
    """Resample the cell's topics or documents, and cover its seeds, as the tables do."""
    sums = cell.groupby(["seed", "topic"])["correct"].agg(["sum", "count"])
    by_unit = sums.unstack("topic", fill_value=0)
    counts = np.stack([by_unit["sum"], by_unit["count"]], axis=-1).astype(float)
    if counts.shape[1] < 2:
        return np.nan, np.nan
    pooled, metrics = counts.sum(axis=0, keepdims=True), {"": ratio("right", "all")}
    (ends,) = bootstrap_intervals(
        {"": pooled}, ["right", "all"], metrics, _RESAMPLES, seed
    ).values()
    return widened(ends, 100 * counts[..., 0].sum(axis=1) / counts[..., 1].sum(axis=1))


def breakdown(slots: pd.DataFrame, by: Sequence[str], seed: int = 1) -> pd.DataFrame:
    """Count each system's slots and errors for each combination of these columns' values.

    With several seeds, the counts are means over them. A cell with one document has no interval.
    """
    slots, by = slots.dropna(subset="correct"), [c for c in dict.fromkeys(by) if c != "system"]
    seeds = slots.groupby("system")["seed"].nunique()
    systems = pd.Categorical(slots["system"], slots["system"].unique())
    levels, rows = [*(_levels(slots[name]) for name in by), systems], []
    for values, cell in slots[["seed", "topic", "correct"]].groupby(levels, observed=True):
        runs, right = 1 if "seed" in by else seeds[values[-1]], cell["correct"]
        counts = len(right) / runs, (len(right) - right.sum()) / runs
        rows.append([*values, *counts, 100 * right.mean(), *_interval(cell, seed)])
    return pd.DataFrame(
        rows, columns=[*by, "system", "slots", "errors", "accuracy", "ci_low", "ci_high"]
    )


def disagreements(slots: pd.DataFrame, first: str, second: str) -> pd.DataFrame:
    """List the slots that just one of two systems gets right, each with its first seed."""
    ours, theirs = (
        slots[slots["system"] == system].drop_duplicates("slot").reset_index(drop=True)
        for system in (first, second)
    )

    def written(rows: pd.DataFrame, words: str, form: str) -> pd.Series:
        return rows[words].where(rows[words] != "", rows[form]) if words in rows else rows[form]

    listed = ours.filter(["slot", "entity", "text_before", "text_after"]).assign(
        answer=written(ours, "answer", "form"),
        right=np.where(ours["correct"] == 1, first, second),
        first=written(ours, "prediction", "predicted_form"),
        second=written(theirs, "prediction", "predicted_form"),
    )
    return listed[ours["correct"] + theirs["correct"] == 1]
