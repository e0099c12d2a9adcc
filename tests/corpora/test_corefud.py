import csv
import io
import random
import re
from collections import Counter

import pytest
import udapi
from helpers import raw

from regbench.corpora.formats.conllu.parser import parse_conllu
from regbench.corpora.formats.conllu.reader import annotated_texts, read_conllu
from regbench.corpora.reading import Reading
from regbench.errors import InputError
from regbench.language.registry import ENGLISH


def conllu(*sentences, fields="eid-etype-head-other"):
    """A word is "id form upos xpos head relation brackets"; the words end with commas."""
    lines = ["# newdoc id = d", *([f"# global.Entity = {fields}"] if fields else [])]
    for sentence in sentences:
        for word in sentence.split(", "):
            name, form, universal, tag, head, relation, *brackets = word.split()
            misc = f"Entity={brackets[0]}" if brackets else "_"
            lines.append(
                "\t".join([name, form, "_", universal, tag, "_", head, relation, "_", misc])
            )
        lines.append("")
    return "\n".join(lines) + "\n"


def read(text, **options):
    return read_conllu([raw(text, "a.conllu")], **options)


def slots(reading):
    return [
        (slot.gold[0].text, slot.gold[0].form, document.entities[slot.entity].label)
        for document in reading.documents
        for slot in document.targets()
    ]


@pytest.mark.parametrize(
    ("fields", "opening", "closing"),
    [
        ("eid-etype-head-other", "e{}-person-1", "e{}"),
        ("GRP-etype", "{}-person", "{}"),
        ("entity-GRP-identity", "person-{}-Someone", "person-{}-Someone"),
        ("entity-GRP-infstat", "person-{}-new", "{}"),
        ("head-etype-eid", "1-person-e{}", "e{}"),
        (None, "person-{}", "person-{}"),
    ],
)
def test_the_fields_come_in_the_declared_order(fields, opening, closing):
    ada, odo = opening.format(1), opening.format(2)
    text = conllu(
        f"1 Ada _ NNP 3 nsubj ({ada}, 2 Venn _ NNP 1 flat {closing.format(1)}), "
        f"3 paid _ VBD 0 root, 4 Odo _ NNP 3 obj ({odo})",
        f"1 He _ PRP 2 nsubj ({odo}), 2 thanked _ VBD 0 root, 3 her _ PRP 2 obj ({ada})",
        fields=fields,
    )
    entities = read(text).documents[0].entities.values()
    assert [(e.label, e.type, e.gender) for e in entities] == [
        ("Ada Venn", "person", "female"),
        ("Odo", "person", "male"),
    ]


IT_SANK = "1 It _ PRP 2 nsubj (e1-object-1), 2 sank _ VBD 0 root"


def test_no_part_of_a_discontinuous_mention_is_a_slot_but_its_head_gives_the_label():
    reading = read(
        conllu(
            "1 From _ IN 2 case (e1[1/2]-object-4, 2 Marl _ NNP 5 nmod e1[1/2]), "
            "3 came _ VBD 0 root, 4 a _ DT 5 det (e1[2/2]-object-4, 5 boat _ NN 3 nsubj e1[2/2])",
            IT_SANK,
        )
    )
    assert slots(reading) == [("It", "pronoun", "a boat")]
    assert (reading.counts["mentions"], reading.skipped) == (2, {"discontinuous": 1})


@pytest.mark.parametrize(
    ("first", "second", "gold", "skipped"),
    [
        ("0.1 it _ PRP _ _ (e2-x-1)", "", ["Marl"], {"zero": 1}),
        ("0.1 ale _ NN _ _ (e2-x-1", "e2)", ["Marl"], {"elliptical": 1}),
        ("0.1 the _ DT _ _ (e2-x-2", "e2)", ["Boats", "Marl"], {}),
    ],
)
def test_empty_nodes(first, second, gold, skipped):
    text = f"{first}, 1 Boats _ NNS 2 nsubj {second}, 2 left _ VBD 0 root, 3 Marl _ NNP 2 obj (e1)"
    reading = read(conllu(text))
    assert ([text for text, *_ in slots(reading)], reading.skipped) == (gold, skipped)
    assert reading.counts["mentions"] == 2


def test_a_mention_across_sentences_is_counted():
    reading = read(conllu("1 Stop _ VB 0 root (e1-event", "1 Go _ VB 0 root e1)"))
    assert reading.skipped == {"across_sentences": 1}


OWNERS = (
    "1 Ada PROPN NNP 2 nsubj (e1-person), 2 sold VERB VBD 0 root, "
    "3 her PRON PRP$ 4 nmod:poss (e1-person), 4 boats NOUN NNS 2 obj (e3-object)",
    "1 Odo PROPN NNP 3 nmod:poss (e2-person, 2 's PART POS 1 case e2), "
    "3 dog NOUN NN 4 nsubj, 4 saw VERB VBD 0 root, 5 them PRON PRP 4 obj (e3-object)",
)


def with_columns(text, **changes):
    columns = {"universal": 3, "tag": 4, "head": 6, "relation": 7}
    lines = [line.split("\t") for line in text.split("\n")]
    for name, value in changes.items():
        for line in (line for line in lines if len(line) == 10):
            line[columns[name]] = value
    return "\n".join(map("\t".join, lines))


@pytest.mark.parametrize("tag", ["_", "NP0"])
def test_universal_tags_do_as_well_as_penn_tags(tag):
    (tagged,), (bare,) = (
        read(text).documents for text in (conllu(*OWNERS), with_columns(conllu(*OWNERS), tag=tag))
    )
    assert (bare.targets(), bare.entities) == (tagged.targets(), tagged.entities)
    assert [s.gold[0].text for s in bare.targets() if s.attributes] == ["her", "Odo 's"]


def test_a_possessive_ending_outside_the_mention_does_not_give_the_answer_away():
    outside = OWNERS[1].replace("(e2-person,", "(e2-person),").replace(" e2)", "")
    assert read(conllu(OWNERS[0], outside)).documents == read(conllu(*OWNERS)).documents


@pytest.mark.parametrize("head", ["0", "_"])
def test_english_words_do_without_tags_and_trees(head):
    bare = with_columns(conllu(*OWNERS), universal="_", tag="_", head=head, relation="_")
    assert slots(read(bare)) == slots(read(conllu(*OWNERS)))
    assert read(bare).counts["documents_without_syntax"] == 1


@pytest.mark.parametrize("quoting", [csv.QUOTE_MINIMAL, csv.QUOTE_ALL])
def test_a_spreadsheets_quotation_marks_are_no_part_of_the_words(quoting):
    rows = '1 Ada PROPN NNP 2 nsubj (e1), 2 said VERB VBD 0 root, 3 " PUNCT `` 2 punct'
    clean = conllu(rows) + '# text = "Yes", she said\n1\t,\t,\tPUNCT\t,\t_\t0\troot\t_\t_\n'
    saved = io.StringIO()
    cells = ([*line.split("\t"), *[""] * 9][:10] for line in clean.split("\n"))
    csv.writer(saved, delimiter="\t", quoting=quoting).writerows(cells)
    assert read(saved.getvalue()).documents == read(clean).documents
    assert read(clean).documents[0].text == 'Ada said " ,'


def test_quoted_cells_under_plain_comments():
    clean = conllu(*OWNERS)
    quoted = re.sub(r"(?m)^\d.*", lambda row: '"' + row[0].replace("\t", '"\t"') + '"', clean)
    assert read(quoted).documents == read(clean).documents


GERMAN = conllu(
    "1 Ada PROPN NE 2 nsubj (e1), 2 kauft VERB VVFIN 0 root, 3 das DET ART 4 det, "
    "4 Boot NOUN NN 2 obj",
    "1 Sie PRON PPER 2 nsubj (e1), 2 segelt VERB VVFIN 0 root, 3 heute ADV ADV 2 advmod, "
    "4 sehr ADV ADV 5 advmod, 5 weit ADV ADV 2 advmod",
)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (GERMAN, "line 1: d is not English"),
        (with_columns(GERMAN, universal="_", tag="_"), "line 1: d is not English"),
        (conllu("1 _ _ _ 0 _ (e1), 2 _ _ _ 0 _"), "line 1: d has placeholders for its words"),
        (conllu(IT_SANK, fields="etype-head"), "line 2: global.Entity names no field eid"),
        (conllu("1 It _ PRP 0 root e1"), "line 3: cannot read the brackets"),
        (conllu("1 It _ PRP 0 root (e1[1/2])"), "line 3: .* only 1 of its 2 parts"),
        (conllu("1 It _ PRP 0 root (e1[2/2])"), "line 3: .* has no part 1"),
        (conllu(f"1 It _ PRP {'9' * 5000} root"), "line 3: should be word 1"),
        (conllu("1.0 It _ PRP 0 root"), "line 3: should be word 1"),
    ],
    ids=range(9),
)
def test_refusals(text, message):
    with pytest.raises(InputError, match=f"^a.conllu, {message}"):
        read(text)


def test_a_document_without_words_is_skipped_beside_others():
    masked = conllu("1 _ PRON PRP 0 root (e1)").replace("id = d", "id = masked")
    reading = read(conllu(*OWNERS) + masked)
    assert (len(reading.documents), reading.skipped) == (1, {"document_without_words": 1})


def test_singletons_are_counted_or_left_out():
    kept, dropped = read(conllu(*OWNERS)), read(conllu(*OWNERS), singletons=False)
    assert (len(slots(kept)), kept.counts["singleton_references"]) == (5, 1)
    assert (len(slots(dropped)), dropped.skipped) == (4, {"singleton": 1})
    assert "Odo 's dog" in dropped.documents[0].filled(dropped.documents[0].gold_texts())


def written_by_udapi(seed):
    """Mentions nest, cross, have gaps and hold empty nodes; those of one chain do not meet."""
    draw = random.Random(seed)
    document = udapi.Document()
    document.meta["global.Entity"] = draw.choice(["eid-etype-head-other", "eid-head-etype"])
    entities = [document.create_coref_entity(etype=kind) for kind in ("person", "place", "time")]
    for _ in range(3):
        root = document.create_bundle().create_tree()
        words = [root.create_child(form="the", xpos="DT") for _ in range(draw.randint(2, 8))]
        for word in draw.sample(words, draw.randint(0, 2)):
            word.create_empty_child("dep", after=draw.random() < 0.5, form="it")
        nodes = root.descendants_and_empty
        for entity in entities:
            cut = draw.randrange(len(nodes))
            for stretch in filter(None, (nodes[:cut], nodes[cut:])):
                chosen = sorted(draw.sample(stretch, draw.randint(1, min(4, len(stretch)))))
                entity.create_mention(head=draw.choice(chosen), words=chosen)
    return document.to_conllu_string()


@pytest.mark.parametrize("seed", range(40))
def test_the_mentions_are_those_that_udapi_reads(seed):
    text = written_by_udapi(seed)
    theirs = udapi.Document()
    theirs.from_conllu_string(text)
    lines = text.split("\n")

    (ours,) = parse_conllu(raw(text, "a.conllu"), ENGLISH)
    mentions = []
    for mention in ours.brackets.mentions:
        nodes = ours.brackets.nodes_of(mention)
        places = tuple((n.sentence, lines[n.line - 1].split("\t")[0]) for n in nodes)
        mentions.append((mention.chain, mention.type, places, places[mention.head - 1]))

    def place(node):
        return node.root.bundle.number - 1, str(node.ord)

    assert Counter(mentions) == Counter(
        (m.entity.eid, m.entity.etype, tuple(map(place, m.words)), place(m.head))
        for m in theirs.coref_mentions
    )

    ((annotated, _),) = annotated_texts([raw(text, "a.conllu")], Reading(), ENGLISH)
    expected = Counter()
    for m in (m for m in theirs.coref_mentions if not m.head.is_empty()):
        words = [word.ord for word in m.words if not word.is_empty()]
        if words[-1] - words[0] + 1 == len(words):
            expected[m.entity.eid, place(m.head)[0], words[0] - 1, words[-1]] += 1
    whole = (s for s in annotated.spans if not s.left_out)
    assert Counter((s.chain, s.sentence, s.start, s.end) for s in whole) == expected
    assert len(annotated.spans) + len(annotated.unusable) == len(theirs.coref_mentions)
