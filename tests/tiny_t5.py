"""An untrained T5 that is small enough to make on the spot, so that no test downloads one."""

import string


def tiny_t5(folder, markers=100):
    import torch
    from transformers import T5Config, T5ForConditionalGeneration, T5Tokenizer

    words = "he she it male female thing then left".split()
    pieces = ["<pad>", "</s>", "<unk>", "▁", *string.ascii_letters, *string.digits, *".,:|'-()"]
    pieces += [f"▁{word}" for word in words]
    pieces += [f"<extra_id_{number}>" for number in reversed(range(markers))]
    T5Tokenizer([(piece, -1.0) for piece in pieces], extra_ids=markers).save_pretrained(folder)
    torch.manual_seed(0)
    sizes = {"d_model": 32, "d_kv": 16, "d_ff": 32, "num_layers": 1, "num_heads": 2}
    # As in the real T5, the output layer has more rows than there are tokens.
    config = T5Config(vocab_size=len(pieces) + 9, decoder_start_token_id=0, **sizes)
    T5ForConditionalGeneration(config).save_pretrained(folder)
    return folder
