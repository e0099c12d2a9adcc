"""How corpora and metrics are named to a reader."""

CORPORA = {
    "webnlg": "WebNLG",
    "gum": "GUM",
    "wsj": "WSJ",
    "grec-msr": "GREC-MSR",
    "grec-neg": "GREC-NEG",
}
METRICS = {
    "accuracy": "RE acc.",
    "sed": "SED ↓",
    "bleu": "BLEU",
    "text_accuracy": "Text acc.",
    "sentence_accuracy": "Sent. acc.",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
    "type_accuracy": "Type acc.",
    "type_precision": "Type prec.",
    "type_recall": "Type recall",
    "string_accuracy": "String acc.",
    "bleu3": "BLEU-3",
    "nist": "NIST",
    "edit_distance": "Edit dist. ↓",
    "normalised_edit_distance": "Norm. dist. ↓",
}
_SPELT_OUT = {
    "accuracy": "Accuracy",
    "f1": "Pronoun F1",
    "string_accuracy": "String accuracy",
    "type_accuracy": "Type accuracy",
}


def spelt_out(metric: str) -> str:
    """Its name where no table stands around it."""
    return _SPELT_OUT.get(metric) or METRICS.get(metric) or metric.capitalize()
