from helpers import document

from regbench.corpora.reading import Reading
from regbench.corpora.singletons import leave_out_singletons


def test_a_singleton_keeps_its_words_and_a_text_of_singletons_is_dropped():
    mixed = document("[Ada:s] met [Bo:o:the cook] . [Ada:s:She] left .", "mixed")
    reading = Reading([mixed, document("[Cy:s] left .", "alone")])
    leave_out_singletons(reading)
    (kept,) = reading.documents
    assert [kept.entities[slot.entity].label for slot in kept.targets()] == ["Ada", "Ada"]
    assert kept.filled(kept.gold_texts()) == mixed.filled(mixed.gold_texts())
    assert reading.skipped == {"singleton": 2, "text_of_singletons": 1}
