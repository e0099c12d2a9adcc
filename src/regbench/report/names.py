"""How corpora and metrics are named to a reader."""

CORPORA = {"webnlg": "WebNLG", "gum": "GUM", "wsj": "WSJ"}
METRICS = {
    "accuracy": "RE acc.",
    "sed": "SED ↓",
    "bleu": "BLEU",
    "text_accuracy": "Text acc.",
    "sentence_accuracy": "Sent. acc.",
    "precision": "Precision",
    "recall": "Recall",
    "f1": "F1",
}
