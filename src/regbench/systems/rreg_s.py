"""RREG-S, the simple rule-based system (Same et al. 2022, section 3.1)."""

from regbench.features.mentions import Mention
from regbench.systems.rule_based import RuleBased


class RregS(RuleBased):
    def pronominalise(self, r: Mention) -> tuple[bool, str]:
        # 1. r is discourse-old.
        if r.is_first:
            return False, "it is the first mention"
        # 2. r has no competitor in the current sentence and the previous one.
        for other in r.preceding(sentences=1):
            if self.competes(other, r):
                return False, f"a pronoun could also mean {other.entity.label}"
        return True, "it was mentioned before, and nothing nearby takes the same pronoun"
