"""`plm`: a pretrained language model of the T5 family, fine-tuned to write the expressions."""

from importlib.util import find_spec

from regbench.errors import InputError

if find_spec("transformers") is None:
    raise InputError(
        'plm needs transformers. Install the extra (in a checkout: pip install -e ".[plm]"), '
        "or run with --software-deployment-method conda."
    )
