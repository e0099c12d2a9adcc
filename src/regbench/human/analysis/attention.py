"""Which of the raters who finished the analysis will leave out, and why."""

import json
from collections import Counter

from regbench.human.analysis.exclusions import broken_rules
from regbench.human.storage.page_order import ATTENTION_CHECK
from regbench.human.storage.raters import COMPLETE
from regbench.human.storage.study_store import StudyStore


def failed_checks(store: StudyStore) -> Counter[str]:
    """How many attention checks each rater has failed, by pseudonym."""
    with store.transaction() as sql:
        query = "SELECT pseudonym, step, scores FROM answers WHERE item = ?"
        rows = sql.execute(query, (ATTENTION_CHECK,)).fetchall()
    raters, failed = {rater.pseudonym: rater for rater in store.raters()}, Counter[str]()
    for pseudonym, step, scores in rows:
        check = store.pages(raters[pseudonym])[step - 1].check if pseudonym in raters else None
        if check and not all(check.low <= s <= check.high for s in json.loads(scores).values()):
            failed[pseudonym] += 1
    return failed


def inattentive(store: StudyStore) -> dict[str, str]:
    """Those who failed two checks, or the only one. One slip among several is forgiven."""
    checks, failed = store.study.design.attention_checks, failed_checks(store)
    return {
        rater.pseudonym: f"failed {failed[rater.pseudonym]} of {checks} attention checks"
        for rater in store.raters()
        if checks and rater.status in COMPLETE and failed[rater.pseudonym] >= min(2, checks)
    }


def dropped(store: StudyStore) -> dict[str, str]:
    return broken_rules(store.ratings(), store.study.design.scale) | inattentive(store)
