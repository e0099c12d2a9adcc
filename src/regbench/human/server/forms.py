"""Reading what a rater's browser sends. A fault is put in words that tell the rater what to do."""

import re
import unicodedata
from collections.abc import Mapping

from regbench.errors import InputError
from regbench.human.design.scales import SCALES, Range
from regbench.human.design.study import Design
from regbench.human.server.reading import Report

MAX_COMMENT = 2000


class FieldError(InputError):
    """A fault in the answer for one criterion, to be shown beside it."""

    def __init__(self, criterion: str, cause: str) -> None:
        super().__init__(cause)
        self.criterion = criterion


def _spelling_hint(text: str) -> str:
    """Say how to rewrite a number that may be allowed, but is ambiguous as it is written."""
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        joined = re.sub("[.,]", "", text)
        return (
            f"{text} could be a decimal or thousands. For thousands write {joined}, with no "
            "separator. For a decimal use at most two digits after the point."
        )
    if re.fullmatch(r"[0-9]{1,3}([ .,'\u2019][0-9]{3})+([.,][0-9]+)?", text) and text[0] != "0":
        return "Leave out the separators between thousands."
    if re.fullmatch(r"[-+]?[0-9]*[.,][0-9]{3,}", text):
        return "Use at most two digits after the decimal point."
    return ""


def _range_hint(text: str, allowed: Range) -> str:
    """Say why a typed score is not a number in the range, or return nothing if it is."""
    if not re.fullmatch(r"[-+]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)", text):
        return "Use digits only, with no words or signs such as % or /." if text else "It is empty."
    score = float(text.replace(",", "."))
    if allowed.holds(score):
        return ""
    if score > allowed.high:
        return f"The most that you can give is {allowed.high:,.0f}."
    return f"{text} is too low." if score < allowed.low else "Leave out the decimals."


def read_scores(form: Mapping[str, str], design: Design) -> dict[str, float]:
    """Read the score for each criterion, and check the length of the comment."""
    scores, scale = {}, SCALES[design.scale]
    for name in design.criteria:
        label = name.replace("_", " ")
        # Some phone keyboards type full-width digits.
        text = unicodedata.normalize("NFKC", form.get(f"score-{name}", "")).strip()
        if hint := _spelling_hint(text):
            raise FieldError(name, hint)
        if hint := _range_hint(text, scale.range):
            raise FieldError(name, f"Please rate {label} with {scale.range.description}. {hint}")
        if scale.slider and not form.get(f"set-{name}"):
            raise FieldError(name, f"Please move the slider for {label}, or tick its box.")
        scores[name] = float(text.replace(",", "."))
    # A browser counts a line break as one character, and sends it as two.
    if len(form.get("comment", "").replace("\r\n", "\n")) > MAX_COMMENT:
        raise InputError(f"Please keep your comment under {MAX_COMMENT:,} characters.")
    return scores


def read_count(form: Mapping[str, str], name: str) -> int:
    if not re.fullmatch("[0-9]{1,6}", form.get(name, "")):
        raise InputError("That answer could not be read. Please try again.")
    return int(form[name])


def read_report(form: Mapping[str, str]) -> Report | None:
    """Read what the browser measured, which is nothing if it asks for its first screen."""
    if "part" not in form:
        return None
    if not re.fullmatch(r"[0-9]{1,12}(\.[0-9]{1,3})?", form.get("milliseconds", "")):
        raise InputError("That time could not be read.")
    choice = read_count(form, "choice") if "choice" in form else None
    was_hidden = form.get("hidden") == "true"
    return Report(read_count(form, "part"), float(form["milliseconds"]), was_hidden, choice)
