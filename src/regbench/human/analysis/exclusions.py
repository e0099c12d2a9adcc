"""Which raters the analysis leaves out, and why.

The notes count raters and name none. They go into tables, which are copied and published, where
nobody could erase a name again.
"""

import json
from collections import Counter
from collections.abc import Iterable, Sequence

from regbench.human.analysis.outliers import without_outliers
from regbench.human.design.scales import SCALES
from regbench.human.design.study import Rating, ScaleName, grouped
from regbench.human.storage.page_order import ATTENTION_CHECK
from regbench.human.storage.raters import COMPLETE
from regbench.human.storage.study_store import StudyStore

Reasons = dict[str, str]  # why each rater is left out, by pseudonym


def failed_checks(store: StudyStore) -> Counter[str]:
    """Count the attention checks that each rater has failed, by pseudonym."""
    with store.transaction() as sql:
        query = "SELECT pseudonym, step, scores FROM answers WHERE item = ?"
        rows = sql.execute(query, (ATTENTION_CHECK,)).fetchall()
    raters, failed = {rater.pseudonym: rater for rater in store.raters()}, Counter[str]()
    for pseudonym, step, scores in rows:
        check = store.pages(raters[pseudonym])[step - 1].check if pseudonym in raters else None
        if check and not all(check.low <= s <= check.high for s in json.loads(scores).values()):
            failed[pseudonym] += 1
    return failed


def inattentive_raters(store: StudyStore) -> Reasons:
    """Find the raters who finished and failed two attention checks, or the only one."""
    checks, failed = store.study.design.attention_checks, failed_checks(store)
    return {
        rater.pseudonym: f"failed {failed[rater.pseudonym]} of {checks} attention checks"
        for rater in store.raters()
        if checks and rater.status in COMPLETE and failed[rater.pseudonym] >= min(2, checks)
    }


def rule_breakers(ratings: Sequence[Rating], scale: ScaleName) -> Reasons:
    """Find the raters who break one of the scale's rules, each with the first that they break."""
    reasons: Reasons = {}
    for name, by_rater in grouped(ratings, lambda rating: rating.participant).items():
        for rule in SCALES[scale].rater_rules:
            if why := rule(by_rater):
                reasons.setdefault(name, why)
    return reasons


def dropped_raters(store: StudyStore) -> Reasons:
    """Find the raters who finished, and whom the rules or the attention checks leave out."""
    return rule_breakers(store.ratings(), store.study.design.scale) | inattentive_raters(store)


def tally(reasons: Iterable[str]) -> str:
    """List each reason once, with the number of raters to whom it applies."""
    return "; ".join(f"{why} ({count})" for why, count in sorted(Counter(reasons).items()))


def apply_exclusions(ratings: Sequence[Rating], scale: ScaleName) -> tuple[list[Rating], list[str]]:
    """Return the ratings that pass the scale's rules, and notes on what each rule left out."""
    excluded, notes = rule_breakers(ratings, scale), []
    if SCALES[scale].rater_rules:
        raters = len({rating.participant for rating in ratings})
        reasons = f": {tally(excluded.values())}" if excluded else ""
        notes.append(f"Excluded {len(excluded)} of {raters} raters{reasons}.")
    kept = [rating for rating in ratings if rating.participant not in excluded]
    kept, outlier_notes = without_outliers(kept, SCALES[scale])
    return kept, notes + outlier_notes
