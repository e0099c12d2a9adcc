"""An invented Spanish corpus in CorefUD's format, in which most later subjects are dropped."""

import random

_PEOPLE = {"Masc": ("Tomás", "Bruno", "Iker", "Ramiro"), "Fem": ("Lucía", "Nerea", "Pilar", "Inés")}
_THINGS = {
    "Masc": ("barco", "molino", "huerto", "piano"),
    "Fem": ("casa", "barca", "mesa", "torre"),
}
_VERBS = ("compró", "vendió", "pintó", "visitó", "limpió", "arregló")
_PRONOUNS = {"Masc": ("él", "lo", "el"), "Fem": ("ella", "la", "la")}  # and the article


def sentence(rows):
    """Write rows of (name, form, UPOS, features, head's name, relation, brackets).

    A row whose form is "_" is an empty node. The first word gets a capital.
    """
    numbers, count = {"": "0"}, 0
    for name, form, *_ in rows:
        count += form != "_"
        numbers[name] = f"{count}.1" if form == "_" else str(count)
    lines = []
    for name, form, tag, features, head, relation, brackets in rows:
        number, is_empty = numbers[name], form == "_"
        syntax = (
            ["_", "_", f"{numbers[head]}:{relation}"]
            if is_empty
            else [numbers[head], relation, "_"]
        )
        misc = [f"Entity={brackets}"] * bool(brackets) + ["SpaceAfter=No"] * (
            number == str(count - 1)
        )
        word = form[0].upper() + form[1:] if number == "1" else form
        lines.append(
            "\t".join([number, word, form, tag, "_", features, *syntax, "|".join(misc) or "_"])
        )
    return "\n".join(lines) + "\n\n"


def _subject(form, name, gender):
    word, tag, features = {
        "name": (name, "PROPN", f"Gender={gender}|Number=Sing"),
        "pronoun": (_PRONOUNS[gender][0], "PRON", f"Gender={gender}|Person=3|PronType=Prs"),
        "empty": ("_", "PRON", "_"),
    }[form]
    return ("subject", word, tag, features, "verb", "nsubj", "(e1-person-1)")


def document(number, redraw=None):
    """Write a document. With `redraw`, a Random, the later subjects get other forms and places."""
    draw = random.Random(number)
    gender, thing_gender = draw.choice(list(_PEOPLE)), draw.choice(list(_THINGS))
    name, noun = draw.choice(_PEOPLE[gender]), draw.choice(_THINGS[thing_gender])
    _, clitic, article = _PRONOUNS[thing_gender]
    text = f"# newdoc id = texto{number}\n# global.Entity = eid-etype-head\n"
    for place in range(6):
        form = draw.choice(["empty"] * 5 + ["pronoun", "name"])
        form = redraw.choice(["empty", "pronoun", "name"]) if redraw else form
        subject = _subject(form if place else "name", name, gender)
        verb = ("verb", draw.choice(_VERBS), "VERB", "Person=3|VerbForm=Fin", "", "root", "")
        agreement = f"Gender={thing_gender}|Number=Sing"
        rows = [("adverb", "ayer", "ADV", "_", "verb", "advmod", "")] * draw.randrange(2)
        if place % 3:
            features = f"{agreement}|Person=3|PronType=Prs"
            rows += [("object", clitic, "PRON", features, "verb", "obj", "(e2-object-1)"), verb]
        else:
            rows += [
                verb,
                (
                    "article",
                    article,
                    "DET",
                    "Definite=Def|PronType=Art",
                    "object",
                    "det",
                    "(e2-object-2",
                ),
                ("object", noun, "NOUN", agreement, "verb", "obj", "e2)"),
            ]
        is_late = subject[1] == "_" or (redraw and redraw.random() < 0.5)
        rows.insert(rows.index(verb) + 1 if is_late else 0, subject)
        text += sentence([*rows, ("stop", ".", "PUNCT", "_", "verb", "punct", "")])
    return text


def write_corpus(folder):
    folder.mkdir(parents=True)
    for split, numbers in {"train": range(24), "dev": range(24, 28), "test": range(28, 36)}.items():
        (folder / f"es-{split}.conllu").write_text("".join(map(document, numbers)), "utf-8")
    return folder
