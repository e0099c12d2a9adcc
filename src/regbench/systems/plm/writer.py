"""The pretrained network: its loss, and a greedy search that fills every slot in order."""

from typing import Any

import torch
from torch import Tensor, nn
from transformers import GenerationConfig, LogitsProcessorList

from regbench.systems.neural.batches import PAD, Ids
from regbench.systems.plm.coding import Coder

_IGNORED = -100  # the label that transformers leaves out of the loss


class Writer(nn.Module):
    def __init__(self, model: Any) -> None:
        super().__init__()
        self.model = model
        # The embeddings are over a quarter of a small model, and most never occur in a corpus.
        model.get_input_embeddings().requires_grad_(False)

    def _inputs(self, sources: Ids) -> dict[str, Tensor]:
        ids = torch.from_numpy(sources).to(self.model.device)
        return {"input_ids": ids.clamp(min=0), "attention_mask": ids != PAD}

    def loss(self, batch: tuple[Ids, Ids]) -> Tensor:
        sources, targets = batch
        labels = torch.from_numpy(targets).to(self.model.device)
        labels = labels.masked_fill(labels == PAD, _IGNORED)
        loss: Tensor = self.model(**self._inputs(sources), labels=labels, use_cache=False).loss
        return loss

    @torch.inference_mode()
    def search(
        self, sources: Ids, slots: list[int], coder: Coder, max_length: int
    ) -> list[list[int]]:
        """Fill so many `slots` of each row greedily, with at most `max_length` tokens in each."""
        greedy = GenerationConfig(
            max_new_tokens=max(slots) * (max_length + 1) + 1,
            decoder_start_token_id=self.model.config.decoder_start_token_id,
            eos_token_id=coder.end,
            pad_token_id=coder.tokeniser.pad_token_id,
        )
        self.model.generation_config = greedy  # not the beams and penalties that it came with
        rules = LogitsProcessorList([SlotsInOrder(slots, coder, max_length)])
        outputs = self.model.generate(**self._inputs(sources), logits_processor=rules)
        return [row[1:] for row in outputs.tolist()]


class SlotsInOrder:
    """Each marker comes once and in turn, with at least one token after it, and then the end."""

    def __init__(self, slots: list[int], coder: Coder, max_length: int) -> None:
        self.slots, self.coder, self.max_length = slots, coder, max_length

    def __call__(self, input_ids: Tensor, scores: Tensor) -> Tensor:
        markers = input_ids.new_tensor(self.coder.markers)
        is_marker = torch.isin(input_ids, markers)
        opened = is_marker.sum(dim=1)
        length = (is_marker.flip(1).cumsum(dim=1) == 0).sum(dim=1)  # since the last marker
        is_last = opened == input_ids.new_tensor(self.slots)
        closer = markers[opened.clamp(max=len(markers) - 1)].masked_fill(is_last, self.coder.end)

        allowed = torch.ones_like(scores, dtype=torch.bool)
        allowed[:, list(self.coder.reserved)] = False
        allowed[:, len(self.coder.tokeniser) :] = False  # rows that only pad the output layer
        allowed[(opened == 0) | (length >= self.max_length)] = False
        allowed.scatter_(1, closer[:, None], length[:, None] > 0)
        return scores.masked_fill(~allowed, -torch.inf)
