"""Which of a document's entities the words of a mention name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from regbench.coreference.finished_texts import words_in
from regbench.coreference.matching import head_of
from regbench.discourse import Document, Expression
from regbench.language.forms import declared_form
from regbench.language.registry import ENGLISH

Label = tuple[str, ...]
_PRONOUNS = ENGLISH.pronouns
_WITHOUT_CONTENT = frozenset(
    [
        *_PRONOUNS.nominatives,
        *_PRONOUNS.other_persons,
        *_PRONOUNS.relative,
        *_PRONOUNS.pro_forms,
        *ENGLISH.determiners.all,
        *ENGLISH.possessive_endings,
    ]
)


class Wording(NamedTuple):
    """The words of a mention that say what it refers to, in lower case."""

    words: tuple[str, ...]
    head: str
    is_proper: bool  # its head has a capital
    has_article: bool

    @property
    def untitled(self) -> tuple[str, ...]:
        titles = ENGLISH.names.titles
        return (*(word for word in self.words[:-1] if word not in titles), *self.words[-1:])


def _bare(word: str) -> str:
    return word.lower().replace(".", "")


@lru_cache(maxsize=2**16)
def wording_of(words: tuple[str, ...]) -> Wording | None:
    """Leave out pronouns, articles and punctuation, and return None if no word remains."""
    kept = [
        word
        for word in words
        if any(map(str.isalnum, word)) and _PRONOUNS.folded(word) not in _WITHOUT_CONTENT
    ]
    if not kept:
        return None
    head = words[head_of((0, len(words)), words)]
    has_article = words[0].lower() in ENGLISH.determiners.all
    return Wording(tuple(map(_bare, kept)), _bare(head), head[0].isupper(), has_article)


def _is_within(part: Sequence[str], whole: Sequence[str]) -> bool:
    rest = iter(whole)
    return all(word in rest for word in part)


def _shortens(mention: Wording, name: Wording) -> bool:
    """Say whether a mention is a short form: "Venn" or "Ada", but not "the River"."""
    words, whole = mention.untitled, name.untitled
    if not _is_within(words, whole):
        return False
    if not name.is_proper:
        return mention.head == name.head
    if mention.has_article and words == (name.head,) != whole:
        return False
    return mention.head == name.head or (mention.is_proper and words[0] == whole[0])


def _fit(mention: Wording, label: Label, name: Wording) -> int:
    """Rate a match: 3 for the label, 2 for another name, 1 for a variant and 0 for none."""
    if mention.words == name.words:
        return 3 if name.words == label else 2
    # As "the captain Ada Venn" does. Adding to a short name may make another: "Bob Venn".
    extends = name.words == label and mention.head == name.head and _is_within(label, mention.words)
    return int(extends or _shortens(mention, name))


def _expressions(document: Document) -> Iterator[tuple[str, Expression]]:
    """Yield each entity with everything that an author wrote for it or that the corpus offers."""
    for entity, offered in document.alternatives.items():
        yield from ((entity, expression) for expression in offered)
    for slot in document.targets():
        yield from ((slot.entity, expression) for expression in (*slot.gold, *slot.alternatives))


class Names:
    """The names of a document's entities: their labels, and the names that the corpus has.

    An entity is known by the words of its label. Those that share them count as one, since a
    system is given nothing to tell them apart by.
    """

    def __init__(self, document: Document) -> None:
        self.labels: dict[str, Label] = {}  # by the entity's key in the document
        self._by_word: defaultdict[str, set[tuple[Label, Wording]]] = defaultdict(set)
        self._known_words: set[str] = set()  # of descriptions too
        for key, entity in document.entities.items():
            label = wording_of(tuple(words_in(entity.label)))
            self.labels[key] = label.words if label else (entity.label,)
            if label:
                self._add(key, label)
        for key, text, form in {(k, e.text, declared_form(e)) for k, e in _expressions(document)}:
            if wording := wording_of(tuple(words_in(text))):
                self._known_words.update(wording.words)
                if form == "name":
                    self._add(key, wording)

    def _add(self, key: str, name: Wording) -> None:
        self._known_words.update(name.words)
        for word in name.words:
            self._by_word[word].add((self.labels[key], name))

    def _near(self, mention: Wording) -> set[tuple[Label, Wording]]:
        """Return the names that share a word with a mention, each with its entity's label."""
        return set().union(*(self._by_word.get(word, ()) for word in mention.words))

    def named(self, mention: Wording) -> Label | None:
        """Return the label of the one entity that the words fit best, if there is one."""
        fits: defaultdict[int, set[Label]] = defaultdict(set)
        for label, name in self._near(mention):
            fits[_fit(mention, label, name)].add(label)
        best = max(fits, default=0)
        return next(iter(fits[best])) if best and len(fits[best]) == 1 else None

    def is_unknown(self, mention: Wording) -> bool:
        """Say whether a mention has neither a known head nor, as "Republic of Osk" has, a name."""
        return mention.head not in self._known_words and not any(
            _is_within(name.words, mention.words) for _, name in self._near(mention)
        )
