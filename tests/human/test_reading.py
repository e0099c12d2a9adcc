import csv
import random
from collections import Counter

import pytest
from helpers import ROOT, cli, cli_json
from msgspec.structs import replace
from studies import ask, design, join, new_study, open_study, read

from regbench.benchmark.generated import generated_study
from regbench.errors import InputError
from regbench.human.analysis.exclusions import dropped_raters
from regbench.human.design.questions import draft_questions, read_questions
from regbench.human.server.app import create_app
from regbench.human.storage.screens import read_screens
from regbench.pipeline.config.loading import load_config


def test_the_design_is_the_chapters():
    study = generated_study(load_config(ROOT, [], {}).studies["grec-msr-reading"])
    assert (len(study.items), len(study.lists) * study.design.raters) == (21 * 7, 21)
    for hand in study.lists:
        assert len({study.items[number].text for number in hand}) == 21
        assert set(Counter(study.items[number].system for number in hand).values()) == {3}


def test_the_measures_of_one_reading(tmp_path):
    store, client = open_study(tmp_path / "s", "reading", sentences=3)
    address = join(client, "a")
    screen, lengths = ask(client, address).json, []
    reports = [(600, None), (9000, None), (1000, None), (300, "right"), (600, "wrong 2")]
    for milliseconds, answer in [*reports, (900, "right")]:
        lengths.append(len(screen["text"]))
        report = {"milliseconds": milliseconds, "hidden": "true" if milliseconds == 9000 else ""}
        report |= {"choice": screen["choices"].index(answer)} if answer else {}
        screen = ask(client, address, part=screen["part"], **report).json
    assert {r.criterion: r.score for r in store.ratings(("working",))} == pytest.approx(
        {
            "sentence_time": 800,
            "sentence_time_per_character": 1600 / (lengths[0] + lengths[2]),
            "answer_time": 600,
            "answer_time_per_character": 600 / len("Question 1?" + "right" + "wrong 0" * 4),
            "answer_accuracy": 200 / 3,
            "q1_accuracy": 100,
            "q2_accuracy": 0,
            "q3_accuracy": 100,
        },
        abs=1e-3,
    )


@pytest.mark.parametrize("seed", range(5))
def test_no_mix_of_reloads_and_lost_replies_repeats_a_sentence(tmp_path, seed):
    store, client = open_study(tmp_path / "s", "reading", sentences=8)
    address, draw = join(client, "a"), random.Random(seed)
    visit, report, shown, sent = 0, {}, [], {}
    while True:
        replies = [ask(client, address, 1, visit, **report).json for _ in range(draw.randint(1, 2))]
        assert replies[0] == replies[-1]
        if not (screen := replies[-1]):
            break
        shown.append(screen["part"])
        if draw.random() < 0.3:
            visit, report = visit + 1, {}
        else:
            report = {"part": screen["part"], "milliseconds": draw.randrange(999), "choice": 0}
            if shown.count(screen["part"]) == 1:
                sent[screen["part"]] = report["milliseconds"]
    assert [part for part in shown if part < 8] == list(range(8))
    times = [screen.milliseconds for screen in read_screens(store, ("working",))]
    assert times == [sent.get(part) for part in range(11)]


def test_a_bad_report_stores_nothing(tmp_path):
    store, client = open_study(tmp_path / "s", "reading", sentences=1)
    address = join(client, "a")
    ask(client, address)
    assert ask(client, address, visit="b").json["text"] == "Question 1?"  # a second tab
    before = store.path.read_bytes()
    for status, report in [
        (409, {"part": 0, "milliseconds": 5}),
        (409, {"visit": "b", "part": 2, "milliseconds": 5, "choice": 0}),
        (409, {"visit": "b", "step": 2}),
        (400, {"visit": "b", "part": 1, "milliseconds": 5}),
        (400, {"visit": "b", "part": 1, "milliseconds": 5, "choice": 5}),
        (400, {"visit": "b", "part": 1, "milliseconds": "nan", "choice": 0}),
        (400, {"visit": "b", "part": 1, "milliseconds": -1, "choice": 0}),
    ]:
        assert ask(client, address, **report).status_code == status, report
    assert client.post(address, data={"step": 1}).status_code == 409  # no way round the screens
    assert store.path.read_bytes() == before


def test_answers_are_shuffled_and_the_quickest_system_gets_the_first_letter(tmp_path):
    store, client = open_study(tmp_path / "s", "reading", raters=2, sentences=1, attention_checks=1)
    orders = {}
    for number, name in enumerate("abcd"):
        address = join(client, name)
        for step, page in enumerate(store.pages(store.by_participant(name)), 1):
            delay = (900 if page.item.system == "secret-a" else 300) + number
            answer = page.check.choices[1 if name == "d" else 0] if page.check else "right"
            orders[name, page.item.text] = str(read(client, address, step, delay, answer)[1:])
    assert len(set(orders.values())) > 12  # of 16 readings
    assert list(dropped_raters(store)) == [store.by_participant("d").pseudonym]
    (export := tmp_path / "export.csv").write_text(cli("study", "export", store.folder).stdout)
    results = cli_json("ratings", export, "--scale", "reading")
    assert [
        (r["system"], r["value"], r["letters"]) for r in results if r["metric"] == "sentence_time"
    ] == [("secret-b", 301, "A"), ("secret-a", 901, "B")]
    times = cli("study", "export", store.folder, "--times").stdout.splitlines()
    assert Counter(row["kind"] for row in csv.DictReader(times)) == {"sentence": 12, "question": 36}


def test_the_draft_asks_for_the_subdomain_and_cannot_be_served(tmp_path):
    study = generated_study(design("reading", practice=1), folder := tmp_path / "s")
    assert "15 of its 15 questions" in cli("serve", folder, "--pilot", "--port", 0).stderr
    for text in study.texts.values():
        text.subset = "river"
    (folder / "questions.csv").write_text(draft := draft_questions(study))
    assert "about?,a river,a city,a country,a person,a mountain," in draft
    with pytest.raises(InputError, match=r"10 of its 15 .*\n  line 3: question 2 .* is missing"):
        read_questions(folder, study)


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("", "question 3 of text .* has no row"),
        ("{},3,Why?,,b,c,d,e", "line 13: .* has no right answer"),
        ("{},3,Why?,a,b,,d,e", "wrong_2 is empty"),
        ("{},3,Why?,a,b,c,d,A", "the answer 'a' twice"),
        ("{},2,Why?,a,b,c,d,e", "line 13: .* also on line 12"),
        ("{},4,Why?,a,b,c,d,e", "from 1 to 3"),
        ("other,3,Why?,a,b,c,d,e", "no text 'other'"),
    ],
)
def test_a_faulty_question_is_named(tmp_path, row, message):
    store = new_study(tmp_path / "s", "reading")
    *lines, last = (file := store.folder / "questions.csv").read_text().splitlines()
    file.write_text("\n".join([*lines, row.format(last.split(",")[0])]))
    with pytest.raises(InputError, match=message):
        create_app(store)


@pytest.mark.parametrize(
    ("title", "cells", "is_refused"),
    [
        ("Peru", "Where, roughly?,a,b,c,d,e,Peru,", True),
        ("", "Where?,Lima, Peru,b,c,d,e,,", True),
        ("Peru", "Where?,a,b,c,d,Peru,", True),
        ("Peru", '"Where, roughly?",a,b,c,d,Peru,Peru,', False),
        ("Peru", "Where?,a,b,c,d,e,my own note,", False),
    ],
)
def test_a_stray_comma_cannot_change_the_right_answer(tmp_path, title, cells, is_refused):
    study = generated_study(design("reading"), folder := tmp_path / "s")
    for text in study.texts.values():
        text.title, text.subset = title, "country"
    draft = draft_questions(study).replace(f",,,,,,,{title},\n", f",{cells}\n")
    (folder / "questions.csv").write_text(draft)
    if is_refused:
        with pytest.raises(InputError, match=r"line 3: question 2 .* in the wrong columns"):
            read_questions(folder, study)
    else:
        assert {asked[1].answers[0] for asked in read_questions(folder, study).values()} == {"a"}


def test_a_question_cannot_change_once_it_has_been_asked(tmp_path):
    store, client = open_study(tmp_path / "s", "reading")
    file = store.folder / "questions.csv"
    read(client, join(client, "a"), 1)
    original = file.read_text()
    file.write_text(original.replace("wrong 0,wrong 1", "wrong 1,wrong 0").replace(",", ";"))
    create_app(store)
    file.write_text(original.replace("2?,right,wrong 0", "2?,wrong 0,right"))
    was = (
        "question 2 of text .* It was:\n +question: Question 2.\n +right: right\n +wrong_1: wrong 1"
    )
    with pytest.raises(InputError, match=was):
        create_app(store)
    cli("study", "backup", store.folder, tmp_path / "copy")
    assert (tmp_path / "copy/questions.csv").read_text() == file.read_text()


def test_lost_questions_are_printed_as_they_were_served(tmp_path):
    store = new_study(tmp_path / "s", "reading")
    file = store.folder / "questions.csv"
    file.write_text(file.read_text().replace("wrong 0", '"-5, or so"'))
    client = create_app(store).test_client()
    read(client, join(client, "a"), 1)
    served = read_questions(store.folder, store.study)
    file.unlink()
    with pytest.raises(InputError, match=r"cannot be read.*\n.*export .* --questions"):
        create_app(store)
    file.write_text(cli("study", "export", store.folder, "--questions").stdout)
    assert read_questions(store.folder, store.study) == served


@pytest.mark.parametrize(
    ("scale", "change", "message"),
    [
        ("reading", {"criteria": {"fluency": "?"}}, "leave out `criteria`"),
        ("reading", {"highlight": True}, "leave out `highlight`"),
        ("slider", {"criteria": {}}, "needs `criteria`"),
    ],
)
def test_settings_that_do_not_fit_the_scale_are_refused(scale, change, message):
    with pytest.raises(InputError, match=message):
        generated_study(replace(design(scale), **change))
