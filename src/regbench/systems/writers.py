"""What a system learns from, in a corpus whose slots many writers filled."""

from msgspec.structs import replace

from regbench.discourse import Document, Reference


def one_text_for_each_writer(document: Document) -> list[Document]:
    """Make a text of each writer's answers, since a system learns from a slot's first answer.

    The original author's are left out. A text that names no writers is returned as it is.
    """
    writers = dict.fromkeys(
        answer.attributes["writer"] for slot in document.targets() for answer in slot.by_writers()
    )
    return [_as_written_by(document, writer) for writer in writers] or [document]


def _as_written_by(document: Document, writer: str) -> Document:
    def answered(slot: Reference) -> Reference:
        gold = tuple(a for a in slot.by_writers() if a.attributes["writer"] == writer)[:1]
        return replace(slot, id=f"{slot.id}:{writer}", gold=gold, scored=bool(gold))

    version = document.map_references(answered)
    text = version.filled(version.gold_texts()).strip()
    return replace(version, id=f"{document.id}:{writer}", group=document.group_id, text=text)
