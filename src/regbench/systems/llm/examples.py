"""The solved passages from train that stand before every question."""

from collections.abc import Sequence

from msgspec import Struct

from regbench.discourse import Document
from regbench.errors import InputError
from regbench.language.tokens import detokenise
from regbench.storage.files import digest
from regbench.systems.llm.answers import as_answer
from regbench.systems.llm.passages import Passage, passages
from regbench.systems.llm.prompt import Prompt
from regbench.systems.llm.settings import LlmSettings


class Example(Struct, frozen=True):
    passage: str
    question: str
    answer: str


def draw_examples(
    train: Sequence[Document], prompt: Prompt, settings: LlmSettings
) -> list[Example]:
    """Choose the examples, preferring passages that mention an entity again.

    Only those can show a pronoun. They are ordered by a digest, so that a fix to another text of
    train changes no request.
    """

    def rank(passage: Passage) -> tuple[bool, str]:
        return all(gap.is_first for gap in passage.gaps), digest([settings.seed, passage.text])

    distinct = {p.text: p for document in train for p in passages(document, settings)}
    if len(distinct) < settings.examples:
        raise InputError(
            f"`examples` is {settings.examples}, but train has only {len(distinct)} passages"
        )
    return [
        Example(
            passage.text,
            prompt.question(passage.fields()),
            as_answer([detokenise(gap.gold.text, gap.language) or "_" for gap in passage.gaps]),
        )
        for passage in sorted(distinct.values(), key=rank)[: settings.examples]
    ]
