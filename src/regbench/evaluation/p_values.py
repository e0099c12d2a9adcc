"""Printing p so that rounding never hides whether it is significant."""

_SMALLEST = 0.001


def p_figure(p: float, alpha: float, is_bound: bool = False) -> str:
    """Format p with as many decimals as it takes to see on which side of `alpha` it lies.

    It `is_bound` if it is the least that the number of resamples allows.
    """
    if p < (smallest := min(_SMALLEST, alpha)):
        return f"<{smallest:g}"
    for decimals in range(3, 9):
        printed = round(p, decimals)
        if printed and printed != alpha and (printed < alpha) == (p < alpha):
            return f"{'≤' * is_bound}{p:.{decimals}f}"
    return f"{'≤' if p <= alpha else '>'}{alpha:g}"


def p_in_words(p: float, alpha: float, is_bound: bool = False) -> str:
    """Write p for a sentence, as in "p = 0.012" or "p < 0.001"."""
    printed = p_figure(p, alpha, is_bound)
    return f"p = {printed}" if printed[0].isdigit() else f"p {printed[0]} {printed[1:]}"
