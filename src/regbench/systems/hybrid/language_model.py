"""A pretrained masked language model, which is read from and never trained."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
import transformers
from numpy.typing import NDArray
from transformers import AutoModelForMaskedLM

from regbench.systems.base import Runtime
from regbench.systems.neural.batches import bounded
from regbench.systems.neural.device import prepare
from regbench.systems.pretrained import load_pretrained
from regbench.systems.progress import Meter

_BATCH_PIECES = 1024


class Output(NamedTuple):
    number: int  # of the input
    states: NDArray[np.float32]  # [pieces, width], from the last layer
    chances: NDArray[np.float32]  # [masks, vocabulary]


class LanguageModel:
    def __init__(self, source: str, runtime: Runtime) -> None:
        """Load a folder, or a model on the Hugging Face hub that is named NAME@REVISION."""
        transformers.logging.set_verbosity_error()
        self.device = prepare(runtime)
        self.tokeniser, model = load_pretrained(
            "hybrid", source, AutoModelForMaskedLM, "a masked language model"
        )
        self.model = model.to(self.device).eval()
        self.mask: int = self.tokeniser.mask_token_id
        self.split, self.word = cache(self._split), cache(self._word)

    def _split(self, text: str) -> tuple[int, ...]:
        # A text that spells out the mask has words there, not a mask.
        return tuple(
            self.tokeniser.encode(text, add_special_tokens=False, split_special_tokens=True)
        )

    def _word(self, piece: int) -> str:
        return str(self.tokeniser.decode([piece])).strip()

    @torch.inference_mode()
    def read(self, inputs: Sequence[Sequence[int]], title: str) -> Iterator[Output]:
        """Yield each input's output, in no fixed order, since inputs of like length go together."""
        if not inputs:
            return
        lengths = np.array([len(pieces) + 2 for pieces in inputs])
        ends = self.tokeniser.cls_token_id, self.tokeniser.sep_token_id
        batches = list(bounded(np.argsort(lengths, kind="stable"), lengths, _BATCH_PIECES))
        meter = Meter(title, int(lengths.sum()))
        for rows in batches:
            pieces = torch.full((len(rows), lengths[rows].max()), self.tokeniser.pad_token_id)
            for place, row in enumerate(rows):
                pieces[place, : lengths[row]] = torch.tensor([ends[0], *inputs[row], ends[1]])
            present = torch.arange(pieces.shape[1]) < torch.from_numpy(lengths[rows, None])
            states, chances = self._forward(pieces.to(self.device), present.to(self.device))
            meter.advance(int(lengths[rows].sum()))
            by_row = chances.split((pieces == self.mask).sum(1).tolist())
            for place, row in enumerate(rows):
                yield Output(
                    int(row), states[place, 1 : lengths[row] - 1].numpy(), by_row[place].numpy()
                )

    def _forward(self, pieces: torch.Tensor, present: torch.Tensor) -> tuple[Any, Any]:
        kept = []

        def at_masks_only(_module: Any, _inputs: Any, output: Any) -> None:
            # The output layer costs as much as all the others, and only the masks need it.
            kept.append(output.last_hidden_state)
            output.last_hidden_state = output.last_hidden_state[pieces == self.mask]

        with self.model.base_model.register_forward_hook(at_masks_only):
            logits = self.model(input_ids=pieces, attention_mask=present.long()).logits
        return kept[0].cpu(), logits.softmax(-1).cpu()

    def save(self, folder: Path) -> None:
        self.model.save_pretrained(folder)
        self.tokeniser.save_pretrained(folder)
