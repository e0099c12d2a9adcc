"""The words, characters and entity attributes that a network knows. None is from test."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import cache

from msgspec import Struct

from regbench.discourse import Document, Entity, Reference
from regbench.language.registry import ENGLISH
from regbench.language.tokens import detokenise, tokenise
from regbench.systems.neural.instances import Instance
from regbench.systems.neural.settings import NeuralSettings
from regbench.systems.neural.wording import BOUNDARY, Wording, Words

# Ids run: the pronouns, these two, the other words of expressions, then words that are only read.
PRONOUN_COUNT = len(ENGLISH.pronouns.scored)
UNKNOWN, END = PRONOUN_COUNT, PRONOUN_COUNT + 1
VERSION = 2  # a model of version 1 has every departure from the authors' code, and names none


class Vocabulary(Struct):
    words: list[str]
    output_size: int  # the first so many words can be generated
    characters: list[str]  # id 0 is any other
    attributes: dict[str, list[str]]  # id 0 is any other value
    spellings: dict[str, str]  # for networks that work in lower case: how a word is usually written
    version: int = 1

    def attribute_ids(self, instance: Instance) -> list[int]:
        own = instance.attributes()
        return [
            values.index(own[name]) + 1 if own[name] in values else 0
            for name, values in self.attributes.items()
        ]

    def spell(self, words: Words, entity: Entity) -> str:
        own = {word.lower(): word for word in tokenise(entity.label, ENGLISH)}
        return detokenise(" ".join(own.get(w) or self.spellings.get(w, w) for w in words), ENGLISH)


def build_vocabulary(
    train: Sequence[Instance],
    dev: Sequence[Instance],
    documents: Sequence[Document],
    settings: NeuralSettings,
    wording: Wording,
) -> Vocabulary:
    read: defaultdict[str, set[str]] = defaultdict(set)
    written: defaultdict[str, set[str]] = defaultdict(set)
    for instance in [*train, *dev] if settings.dev_words else train:
        read[instance.group].update(instance.pre, instance.post, instance.source)
        written[instance.group].update(instance.expression)

    entry_of = cache(wording.entry)

    def frequent(groups: dict[str, set[str]]) -> list[str]:
        counts = Counter(entry for words in groups.values() for entry in set(map(entry_of, words)))
        return sorted(e for e, count in counts.items() if e and count >= settings.min_groups)

    outputs = dict.fromkeys([*ENGLISH.pronouns.scored, "<unk>", BOUNDARY, *frequent(written)])
    words = list(outputs | dict.fromkeys(frequent(read)))
    # A word with no entry of its own is still read by its spelling.
    spelled = {w for group in read.values() for w in group if entry_of(w) != w}
    values: defaultdict[str, set[str]] = defaultdict(set)
    for instance in train:
        for name, value in instance.attributes().items():
            values[name].add(value)
    return Vocabulary(
        words=words,
        output_size=len(words if settings.generates == "vocabulary" else outputs),
        characters=sorted(set("".join([*words, *spelled]))),
        # An attribute that a corpus does not have, such as number in WebNLG, gets no embedding.
        attributes={name: sorted(found) for name, found in values.items() if found != {"unknown"}},
        spellings={} if wording.keeps_case else _usual_spellings(documents),
        version=VERSION,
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
        for word in tokenise(text, ENGLISH):
            counts[word] += count
    usual = {word.lower(): word for word, _ in reversed(counts.most_common())}
    return {lower: word for lower, word in usual.items() if word != lower}
