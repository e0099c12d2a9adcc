# What the ranker's shortlists hold, and how systems do on other corpora.


rule coverage:
    """How often the right answer is on the ranker's shortlist."""
    input:
        model=RESULTS / "{corpus}/models/ranker",
        dataset=RESULTS / "{corpus}/dataset/{split}.parquet",
        layers=expand(
            RESULTS / "{whole}/dataset/{layer}.json",
            whole=of(whole_corpus),
            layer=of(data.layers, among=["attributes", "paragraphs"]),
        ),
        due=unless_current("coverage", job="scoring.coverage"),
    output:
        coverage=RESULTS / "{corpus}/coverage/{split}.json",
        receipt=RESULTS / "receipts/{corpus}/coverage/{split}.json",
    log:
        RESULTS / "logs/{corpus}/coverage/{split}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/coverage/{split}.tsv"
    conda:
        env("ml")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        target=lambda wildcards: project.systems["ranker"].target,
        code=of(systems.code, run="ranker"),
        command=command,
    shell:
        JOB


rule transfer:
    """One corpus's models on another corpus's test set, less any text that they were trained on."""
    input:
        models=expand(
            RESULTS / "{source}/models/{system}",
            source=of(transfer.first_training_set),
            system=of(transfer.transferred),
        ),
        train=expand(
            RESULTS / "{source}/dataset/train.parquet", source=of(transfer.first_training_set)
        ),
        dataset=expand(RESULTS / "{{corpus}}/dataset/{split}.parquet", split=SCORED_SPLIT),
        layers=expand(
            RESULTS / "{{corpus}}/dataset/{layer}.json",
            layer=of(data.layers, among=["attributes", "paragraphs"]),
        ),
        due=unless_current("transfer", job="scoring.transfer"),
    output:
        scores=directory(RESULTS / "{corpus}/transfer/{trained_on}"),
        receipt=RESULTS / "receipts/{corpus}/transfer/{trained_on}.json",
    log:
        RESULTS / "logs/{corpus}/transfer/{trained_on}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/transfer/{trained_on}.tsv"
    wildcard_constraints:
        corpus=one_of(TRANSFERABLE),
        trained_on=one_of(TRANSFERABLE),
    conda:
        env("ml")
    resources:
        mem_mb=memory("ranker"),
        runtime=minutes("ranker"),
    params:
        targets={system: project.systems[system].target for system in config["transfer"]},
        code=of(systems.transferred_code),
        protocol=of(data.format_field, field="protocol"),
        is_foreign=of(transfer.is_foreign),
        command=command,
    shell:
        JOB
