"""How a system's settings are put into words for a reader who has not seen the config."""

import json

# A setting with a number or a name. One that is not listed reads well with spaces for underscores.
_NAMES = {
    "base_url": "server",
    "api_key_env": "key",
    "clip": "gradient clipping",
    "context_pieces": "word pieces of context",
    "context_sentences": "sentences of context",
    "context_tokens": "words of context",
    "context_words": "words of context",
    "cue_entities": "entities needed for a cue",
    "damping": "damping of frequent entities",
    "depth": "tree depth",
    "folds": "folds for training features",
    "form_balance": "weight of rare forms",
    "l2": "L2 penalty",
    "max_length": "longest expression",
    "max_steps": "most training steps",
    "min_entities": "entities needed for a rewrite",
    "min_groups": "texts needed for a known word",
    "min_leaf": "smallest leaf",
    "passes": "training passes",
    "vectors": "word vectors",
}
# A setting that chooses a behaviour has a phrase for each choice.
_CHOICES: dict[str, dict[object, str]] = {
    "dev_words": {True: "a vocabulary from train and dev", False: "a vocabulary from train alone"},
    "earlier_mentions": {
        True: "the entity's earlier mentions in its context",
        False: "a context without the entity's earlier mentions",
    },
    "end_marker": {True: "an end marker on the label", False: "no end marker on the label"},
    "generates": {
        "vocabulary": "an output vocabulary of all words",
        "expressions": "an output vocabulary of the expressions' words",
    },
    "layers": {"authors": "the authors' layers", "regbench": "simpler layers"},
    "long_documents": {
        True: "the features for long documents",
        False: "no features for long documents",
    },
    "slot_roles": {True: "grammatical roles as input", False: "no grammatical roles as input"},
    "unknown_as_end": {
        True: "unknown words read as the end marker",
        False: "a vector for unknown words",
    },
    "unmatched_pronoun": {
        "label": "the label where training has no pronoun for the entity",
        "realise": "the fitting pronoun where training has none for the entity",
    },
    "whole_label": {True: "whole labels written in one step", False: "labels written word by word"},
    "wording": {"authors": "the authors' tokens", "regbench": "lower-cased tokens"},
}
_NO_LIMIT = ("context_sentences", "context_tokens", "max_steps", "limit")
UNSAID = object()  # stands for a value that is private or not known


def _value(key: str, value: object) -> str:
    if value is None:
        return "unlimited" if key in _NO_LIMIT else "none"
    if isinstance(value, bool):
        return "on" if value else "off"
    if isinstance(value, list | tuple):
        return " and ".join(_value(key, item) for item in value) or "none"
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def choice_in_words(key: str, value: object) -> str:
    """Describe the behaviour that a setting chooses, or return "" if it is no such setting."""
    return _CHOICES.get(key, {}).get(value, "") if isinstance(value, bool | str) else ""


def setting_in_words(key: str, value: object, usual: object = UNSAID, is_ours: bool = True) -> str:
    """Describe a setting. The keys of a user's system may mean anything, and are not reworded."""
    if is_ours and (choice := choice_in_words(key, value)):
        return choice
    name = (is_ours and _NAMES.get(key)) or key.replace("_", " ")
    if value is UNSAID:
        return f"its own {name}"
    otherwise = "" if usual is UNSAID else f" (not {_value(key, usual)})"
    return f"{name} {_value(key, value)}{otherwise}"
