"""Whether a network was trained for long enough, judged by its scores on dev."""

from collections.abc import Mapping, Sequence

_LEAST_EPOCHS = 2  # on each side of the comparison
_TOLERANCE = 1.0  # in points


def has_converged(history: Sequence[Mapping[str, float]]) -> bool:
    """Say whether the last third of the epochs brought no real gain in accuracy or pronoun F1.

    F1 counts too, because accuracy can stand still while a network learns to use pronouns. One
    whose F1 has never moved has not begun to.
    """
    late = max(len(history) // 3, _LEAST_EPOCHS)
    if len(history) - late < _LEAST_EPOCHS or len({epoch["dev_f1"] for epoch in history}) == 1:
        return False
    return all(
        max(epoch[score] for epoch in history[-late:])
        <= max(epoch[score] for epoch in history[:-late]) + _TOLERANCE
        for score in ("dev_accuracy", "dev_f1")
    )
