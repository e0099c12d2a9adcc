"""The words, characters and entity attributes that a network knows. From training data alone."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from msgspec import Struct

from regbench.discourse import Document, Entity, Reference
from regbench.language.pronouns import SCORED_PRONOUNS
from regbench.language.tokens import detokenise, tokenise
from regbench.systems.neural.instances import BOUNDARY, Instance, Words

# Ids run: the pronouns, these two, the other words of expressions, then words that are only read.
PRONOUN_COUNT = len(SCORED_PRONOUNS)
UNKNOWN, END = PRONOUN_COUNT, PRONOUN_COUNT + 1
ATTRIBUTES = ("type", "gender", "number")


class Vocabulary(Struct):
    words: list[str]
    output_size: int  # the first so many words can be generated
    characters: list[str]  # id 0 is any other
    attributes: dict[str, list[str]]  # id 0 is any other value
    spellings: dict[str, str]  # networks work in lower case; this is how a word is usually written

    def attribute_ids(self, entity: Entity) -> list[int]:
        return [
            values.index(value) + 1 if (value := getattr(entity, name)) in values else 0
            for name, values in self.attributes.items()
        ]

    def spell(self, words: Words, entity: Entity) -> str:
        own = {word.lower(): word for word in tokenise(entity.label)}
        return detokenise(" ".join(own.get(w) or self.spellings.get(w, w) for w in words))


def build_vocabulary(
    train: Sequence[Instance], documents: Sequence[Document], min_groups: int
) -> Vocabulary:
    read: defaultdict[str, set[str]] = defaultdict(set)
    written: defaultdict[str, set[str]] = defaultdict(set)
    for instance in train:
        read[instance.group].update(instance.pre, instance.post, instance.source)
        written[instance.group].update(instance.expression)

    def frequent(groups: dict[str, set[str]]) -> list[str]:
        counts = Counter(word for words in groups.values() for word in words)
        return sorted(word for word, count in counts.items() if count >= min_groups)

    outputs = dict.fromkeys([*SCORED_PRONOUNS, "<unk>", BOUNDARY, *frequent(written)])
    words = list(outputs | dict.fromkeys(frequent(read)))
    entities = {instance.entity for instance in train}
    values = {name: sorted({getattr(entity, name) for entity in entities}) for name in ATTRIBUTES}
    return Vocabulary(
        words=words,
        output_size=len(outputs),
        characters=sorted(set("".join(words))),
        # An attribute that a corpus does not have, such as number in WebNLG, gets no embedding.
        attributes={name: found for name, found in values.items() if found != ["unknown"]},
        spellings=_usual_spellings(documents),
    )


def _usual_spellings(documents: Sequence[Document]) -> dict[str, str]:
    texts = Counter(
        slot.gold[0].text
        for document in documents
        for sentence in document.sentences
        for slot in sentence.tokens[1:]  # the first word has a capital whatever it is
        if isinstance(slot, Reference) and slot.gold
    )
    counts: Counter[str] = Counter()
    for text, count in texts.items():
        for word in tokenise(text):
            counts[word] += count
    usual = {word.lower(): word for word, _ in reversed(counts.most_common())}
    return {lower: word for lower, word in usual.items() if word != lower}
