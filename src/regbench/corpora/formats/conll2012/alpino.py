"""Grammatical roles from the Dutch trees of the parser Alpino, which have no function tags.

A role goes by a mention's place in the tree alone. The case in a pronoun's own tag is not used,
since it would make the role of a pronoun better known than that of a noun.
"""

from regbench.corpora.chains.annotated import Span
from regbench.corpora.chains.treebank import Node
from regbench.discourse import Role

FINITE_CLAUSES = ("SMAIN", "SSUB", "SV1")
_GOVERNING = ("PP", "INF", "PPART", "PPRES", "TI", "OTI")
_NOMINAL = ("NP", "MWU", "NN", "PRP")


def _is_nominal(node: Node) -> bool:
    if node.label in ("CONJ", "MWU"):
        return _is_nominal(node.children[0])
    return node.label.startswith(_NOMINAL)


def alpino_role(tree: Node, span: Span) -> Role:
    """Make the first noun phrase of a finite clause its subject, and any later one an object."""
    parent = tree
    while inner := [
        child
        for child in parent.children
        if child.start <= span.start
        and span.end <= child.end
        and child.end - child.start > span.end - span.start
    ]:
        parent = inner[0]
    start = span.start
    following = next((child for child in parent.children if child.start >= span.end), None)
    is_before_noun = following is not None and following.label.startswith(("NN", "JJ", "AP", "CD"))
    if parent.label in ("NP", "DETP") and (parent.start < start or following is None):
        return "other"
    if parent.label in ("NP", "DETP", "PP") and is_before_noun:
        return "possessive"
    while parent.parent and parent.label in ("NP", "CONJ", "MWU"):
        start, parent = parent.start, parent.parent
    if parent.label in FINITE_CLAUSES:
        earlier = (child for child in parent.children if child.end <= start)
        has_subject = any(map(_is_nominal, earlier)) or _follows_its_subject(tree, parent)
        return "object" if has_subject else "subject"
    if parent.label in _GOVERNING:
        return "object"
    # The parser found no clause, as often in dialogue: "zei hij".
    neighbours = tree.leaves()[max(0, span.start - 1) : span.end + 1]
    return "subject" if "VB" in (neighbours[0].label, neighbours[-1].label) else "other"


def _follows_its_subject(tree: Node, clause: Node) -> bool:
    """Tell whether a clause opens with its verb after "en", or follows the relative "die"."""
    leaves = tree.leaves()
    before = leaves[clause.start - 1] if clause.start else tree
    is_reduced = (
        clause.label == "SMAIN" and leaves[clause.start].label == "VB" and before.label == "CC"
    )
    return is_reduced or (before.label, before.word.lower()) == ("WP", "die")
