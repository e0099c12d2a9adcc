"""The four baselines of each task."""

import random
from collections import Counter, defaultdict
from collections.abc import Sequence

from regbench.discourse import Document, Reference
from regbench.features.mentions import Mention, targets
from regbench.systems.grec.chooser import Chooser, Past


class BaseRand(Chooser):
    def choose(self, mention: Mention, past: Past) -> int:
        draw = random.Random(f"{self.seed} {mention.reference.id}")
        return draw.randrange(len(mention.reference.alternatives))


class BaseFirst(Chooser):
    def choose(self, mention: Mention, past: Past) -> int:
        return 0


class BaseName(Chooser):
    """The shortest name that is nominal and not emphatic. What none can meet is skipped."""

    def choose(self, mention: Mention, past: Past) -> int:
        options = mention.reference.alternatives
        return min(
            range(len(options)),
            key=lambda index: (
                options[index].form != "name",
                options[index].attributes.get("head") != "nominal",
                options[index].attributes.get("emphatic") != "no",
                len(options[index].text),
            ),
        )


def _context(slot: Reference) -> str:
    return " ".join(slot.attributes.get(name, "") for name in ("syncat", "synfunc", "semcat"))


class BaseFreq(Chooser):
    """The first alternative of the type that is most frequent for the slot's categories."""

    model_type = dict[str, dict[str, int]]

    def fit(self, train: Sequence[Document], dev: Sequence[Document]) -> None:
        counts: defaultdict[str, Counter[str]] = defaultdict(Counter)
        for mention in targets(train):
            for context in (_context(mention.reference), ""):
                counts[context][mention.gold.form] += 1
        self.model = {context: dict(forms) for context, forms in counts.items()}

    def choose(self, mention: Mention, past: Past) -> int:
        counts = self.model.get(_context(mention.reference), self.model[""])
        options = mention.reference.alternatives
        return max(range(len(options)), key=lambda index: counts.get(options[index].form, 0))
