import re
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

import regbench
from regbench.language.en.generation.names import short_personal_name
from regbench.language.registry import ENGLISH

pytestmark = pytest.mark.usefixtures("parser")
CAST = {
    "M": "Tom Brack | gender=male",
    "N": "Carl Mend | gender=male",
    "S": 'Piet Orrow | gender=male description="the chef"',
    "F": "Ann Leith | gender=female",
    "T": "Sam Orrow | type=person pronoun=they",
    "P": "the Marl sisters | type=person number=plural",
    "B": "the Sons of Marl | type=band number=plural",
    "C": "Halden Inc. | type=company",
    "D": "Norvik Ltd | type=company",
    "R": "Quarn Rovers | type=team number=plural",
    "U": "Marlow Town | type=team",
    "X": "Zelvex | type=drug",
    "V": "Tarn Bridge | type=town",
    "I": "Skerra | type=island",
    "W": "Wick Athletic | type=team number=plural",
}
SLOT = re.compile(r"\{(\w)('s?)?(?::([^}]*))?\}")
LINES = Path(__file__).with_name("expressions.txt").read_text().splitlines()
TEXTS = [line.replace(r"\n", "\n") for line in LINES if line and not line.startswith("#")]


def fill(text, **options):
    return regbench.generate(text, regbench.load(), **options).text


def written_and_right(text, system):
    marked = SLOT.sub(lambda slot: f"[[{CAST[slot[1]]}]]{slot[2] or ''}", text)
    choices = regbench.generate(marked, system).choices
    slots = SLOT.findall(text)
    return [(c.text, right) for c, (*_, right) in zip(choices, slots, strict=True) if right]


@pytest.mark.parametrize("text", TEXTS)
def test_the_expression_in_each_slot(text):
    written, right = zip(*written_and_right(text, regbench.load()), strict=True)
    assert written == right


def test_a_model_can_only_put_a_name_for_a_plain_pronoun(model):
    system = regbench.load(model)
    for text in TEXTS[:25]:
        for written, right in written_and_right(text, system):
            is_optional = right.lower() in ENGLISH.pronouns.nominatives and "sel" not in right
            assert written == right or (
                is_optional and written.lower() not in ENGLISH.pronouns.nominatives
            ), text


@pytest.mark.parametrize(
    ("name", "short"),
    [
        ("Eva van den Berg", "van den Berg"),
        ("Ms Orla Quenby", "Ms Quenby"),
        ("Prof. Zorb Quill", "Prof. Quill"),
        ("Detective Chief Inspector Alan Leith", "Detective Chief Inspector Leith"),
        ("Dame Edith Marl", "Dame Edith"),
        ("Harold the Fair", "Harold"),
        ("Martin Luther King Jr.", "King"),
        ("Ian Venn, MD", "Venn"),
        ("J. R. Marl", "Marl"),
        ("Jean-Luc O'Hara", "O'Hara"),
        ("Dean Askel", "Askel"),
        ("Kim Aske", "Aske"),
        ("Kofi Mensah", "Mensah"),
        ("Noa Bar Lev", "Bar Lev"),
        ("The Hon. Ann Leith", "Leith"),
        ("the Right Honourable Sir Tom Brack", "Sir Tom"),
        ("The Very Rev. Dr Ann Leith", "Dr Leith"),
        ("His Honour Judge Tom Brack", "Judge Brack"),
        *(
            (name, name)
            for name in (
                *("Zorb Quill", "Kim Min-jun", "Dr Lu Jianguo", "Henry VIII", "King Henry"),
                *("Omar bin Rashid", "Gabriel García Márquez", "Malcolm X", "Ann and Tom Brack"),
                *("Mary Queen of Scots", "Abe Shinzo", "Miriam Ben David", "Owen Lloyd George"),
                *("the Marl Twins", "Helena Bonham Carter"),
            )
        ),
    ],
)
def test_short_names(name, short):
    assert short_personal_name(name) == short


@pytest.mark.parametrize(("son", "father"), [("Joe", "Mr Brack"), ("Mr Joe", "Mr Tom Brack")])
def test_a_title_tells_namesakes_apart_if_only_one_has_it(son, father):
    text = f"[[Mr Tom Brack|gender=male]] met [[{son} Brack]].\n\nWe saw [[Mr Tom Brack]] first."
    assert fill(text).endswith(f"We saw {father} first.")


@pytest.mark.parametrize(
    "attributes",
    ["type=person gender=neutral", "type=tenant", "type=xyz", "gender=neutral", "type=staff", ""],
)
def test_a_person_is_never_it(attributes):
    filled = fill(f"[[Ann Leith | {attributes}]] left. [[Ann Leith]] hurt [[Ann Leith]]'s leg.")
    assert not re.search(r"(?i)\bits?\b", filled)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("[[Netherlands|type=country]] signed.", "The Netherlands signed."),
        ("We left the [[United Kingdom]].", "We left the United Kingdom."),
        ("A [[United Kingdom]] firm won.", "A United Kingdom firm won."),
        ("We like [[United States]]'s plan.", "We like the United States' plan."),
        ("We saw [[the Marl Islands]].", "We saw the Marl Islands."),
        (
            "[[Norland Central Bank]] met [[Duke of Marl|gender=male]].",
            "The Norland Central Bank met the Duke of Marl.",
        ),
        ("We sued [[SEC]] by [[Edder|type=river]].", "We sued the SEC by the Edder."),
        ("[[United States|type=country]] exports grain.", "The United States exports grain."),
        ("[[United States|type=country]] exports fell.", "United States exports fell."),
        ("We told [[Parole Board]].", "We told the Parole Board."),
        ("We told [[Fraud Office|type=agency]].", "We told the Fraud Office."),
        ("We told [[Marl Trust|type=bank]].", "We told Marl Trust."),
        ("We read [[Marl Systems|type=company]]'s books.", "We read Marl Systems' books."),
        (
            "After [[Ann Leith|gender=female form=pronoun]] won, [[Ann Leith]] left.",
            "After she won, Ann Leith left.",
        ),
        (
            "[[Elm House|type=house]] stands by a lane. [[Elm House]] was resurfaced.",
            "Elm House stands by a lane. Elm House was resurfaced.",
        ),
        ("We sued [[River Marl|type=company]].", "We sued River Marl."),
        (
            "[[Blue Sea Co., Ltd.]] won. We sued [[Blue Sea Co., Ltd.]] today.",
            "Blue Sea Co., Ltd. won. We sued Blue Sea today.",
        ),
        ("[[The tenant]] left. We sued [[The tenant]].", "The tenant left. We sued the tenant."),
        ("[[a guest]] left. We sued [[a guest]].", "A guest left. We sued the guest."),
        ("[[billing-api]] broke. [[aspirin]] helped.", "billing-api broke. Aspirin helped."),
        (
            "[[\u03b1-amylase]] acts. [[\u03bcTorrent]] runs.",
            "\u03b1-amylase acts. \u03bcTorrent runs.",
        ),
        ("We saw a tired [[the Edder]].", "We saw a tired Edder."),
        ("We sued [[Marl Corp.]]. We won.", "We sued Marl Corp. We won."),
        ("We met Dr. [[Dr. Ann Leith]].", "We met Dr. Ann Leith."),
        ("[[Jo Moss|gender=male]] won. [[Jo Moss]]' dog ran.", "Jo Moss won. His dog ran."),
        (
            "'[[Bo Moss|gender=male]] won. We love [[Bo Moss]]' I said.",
            "'Bo Moss won. We love him' I said.",
        ),
        ('She said, "[[the Edder]] is high."', 'She said, "The Edder is high."'),
    ],
)
def test_articles_stops_and_apostrophes(text, expected):
    assert fill(text) == expected


WORDS = "the a and said to of who that , . ; ( ) \" ' 's - was left hit Dr. Joe nurse 41 * ` < & \n"
PIECES = [*WORDS.split(" "), *(f"[[{slot}]]" for slot in CAST.values()), "[[Tom Brack]]'s"]


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.lists(st.sampled_from(PIECES), max_size=30))
def test_any_order_of_words_is_filled_and_the_rest_comes_back(pieces):
    text = " ".join(pieces)
    filled, choices = regbench.generate(text, regbench.load())
    remaining = iter(choices)
    assert filled == re.sub(r"\[\[.*?\]\]('s)?", lambda _: next(remaining).text, text)
