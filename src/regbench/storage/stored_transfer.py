"""What one corpus's stored models wrote on another corpus, as a file of `baselines/`."""

from regbench.storage.stored_runs import Origin


class StoredTransfer(Origin, frozen=True, kw_only=True):
    """Each further line of the file has the predictions of one system."""

    shared: list[str]  # the texts that are left out, since the models were trained on them
    models: dict[str, str]  # by system, the digest of what it wrote on its own corpus's test set
    answers: dict[str, str]  # by system, the digest of what it wrote here
