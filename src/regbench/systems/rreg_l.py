"""RREG-L, the linguistically informed rules (Same et al. 2022, appendix B, Algorithm 1)."""

from regbench.features.mentions import Mention
from regbench.systems.rule_based import RuleBased


def in_parallel_context(r: Mention, antecedent: Mention) -> bool:
    role = r.reference.role
    return role in ("subject", "object") and role == antecedent.reference.role


def focus_set(u1: list[Mention]) -> list[Mention]:
    """Return the local focus (Henschel et al. 2000): what is discourse-old or a subject."""
    return [m for m in u1 if not m.is_first or m.reference.role == "subject"]


class RregL(RuleBased):
    def pronominalise(self, r: Mention) -> tuple[bool, str]:
        """Follow Algorithm 1, whose lines are numbered in the comments."""
        u1 = [m for m in r.preceding(sentences=1) if m.sentence < r.sentence]
        antecedent = next((m for m in u1 if m.reference.entity == r.reference.entity), None)
        if antecedent is not None:  # 1
            if in_parallel_context(r, antecedent):  # 2
                return True, "it has the same role as in the previous sentence"  # 3
            focus = focus_set(u1)  # 4, 5
            if antecedent in focus and not any(self.competes(m, r) for m in focus):  # 6
                return True, "it is in focus, with no competitor"  # 7
            return False, "it is out of focus, or has a competitor there"  # 8, 9
        return False, "the previous sentence does not mention it"  # 10, 11
