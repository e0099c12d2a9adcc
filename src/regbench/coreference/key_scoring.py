"""Scoring a CoNLL-2012 response against its key, for `regbench score --protocol coref`.

It scores as the official scorer does, and not as `cra` does: mentions must match exactly, chains of
one mention count, and the counts are summed over the documents. It has no BLANC.
"""

from collections import Counter
from pathlib import Path

from regbench.coreference.conll import check_same_documents, parse_conll
from regbench.errors import InputError
from regbench.evaluation.coreference import chain_counts, chain_scores
from regbench.evaluation.signature import signature
from regbench.storage.decoding import read_text
from regbench.storage.files import digest

COREF = "coref"  # the protocol; it scores chains and not slots, so no corpus has it


def score_response(key_file: Path, response_file: Path) -> dict[str, object]:
    """Score as the official scorer does: exact mentions, singletons too, and counts summed."""
    key, response = (parse_conll(read_text(path), path) for path in (key_file, response_file))
    check_same_documents(key, response, str(key_file), response_file)
    if not any(part.chains for part in key.values()):
        raise InputError("marks no mention in its last column, so it cannot be a key", key_file)
    totals: Counter[str] = Counter()
    for name, part in key.items():
        totals.update(chain_counts(part.chains, response[name].chains))
    data = digest(sorted((name, sorted(map(sorted, p.chains))) for name, p in key.items()))[:8]
    named = signature(data=data, protocol=COREF)
    return {"documents": len(key), **chain_scores(totals), "signature": named}
