"""Pretrained word vectors in GloVe's text format: a word and its numbers on each line."""

from collections.abc import Sequence
from pathlib import Path

import torch
from torch import nn

from regbench.errors import InputError


@torch.no_grad()
def copy_vectors(path: Path, words: Sequence[str], embedding: nn.Embedding) -> None:
    ids, size = {word: index for index, word in enumerate(words)}, embedding.embedding_dim
    try:
        lines = path.open(encoding="utf-8-sig", errors="replace")
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from None
    with lines:
        for number, line in enumerate(lines, 1):
            word, *values = line.rstrip().split(" ")
            is_word2vec_header = number == 1 and word.isdigit() and len(values) == 1
            if word not in ids or is_word2vec_header:
                continue
            if len(values) != size:
                cause = f"has {len(values)} numbers for {word!r}, but embedding_size is {size}"
                raise InputError(cause, path, number)
            try:
                embedding.weight[ids[word]] = torch.tensor([float(value) for value in values])
            except ValueError as error:
                raise InputError(str(error), path, number) from None
