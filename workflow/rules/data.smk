# From downloads to datasets.


rule fetch:
    """A pinned source, from the mirror or from upstream. Runs on a cluster's submit host."""
    input:
        due=unless_current("fetch", is_download=True),
    output:
        # update: Snakemake must not delete a download first, since it may have been corrected by hand.
        folder=update(directory(DOWNLOADS / "{source}")),
        receipt=DOWNLOADS / "receipts/{source}.json",
    log:
        RESULTS / "logs/fetch/{source}.log",
    benchmark:
        RESULTS / "benchmarks/fetch/{source}.tsv"
    wildcard_constraints:
        source=one_of(SOURCES),
    priority: 3
    localrule: True
    conda:
        env("base")
    resources:
        mem_mb=memory("read"),
        runtime=minutes("read"),
    params:
        pin=pinned_source,
        mirror=unrecorded(config["mirror"]),
        command=command,
    shell:
        JOB


rule fetch_model:
    """A pretrained model, from the mirror or from the hub. Runs on a cluster's submit host."""
    input:
        due=unless_current("fetch_model", is_download=True),
    output:
        folder=directory(DOWNLOADS / "models/{model}"),
        receipt=DOWNLOADS / "receipts/models/{model}.json",
    log:
        RESULTS / "logs/fetch/models/{model}.log",
    benchmark:
        RESULTS / "benchmarks/fetch/models/{model}.tsv"
    wildcard_constraints:
        model=HUB_NAME,
    priority: 3
    localrule: True
    conda:
        env("hub")
    resources:
        mem_mb=memory("read"),
        runtime=minutes("read"),
    params:
        mirror=unrecorded(config["mirror"]),
        command=command,
    shell:
        JOB


rule read:
    """One split's raw files, with their fixes, as documents.

    Apart from `dataset`, so that a broken raw file leaves the last good dataset in place.
    """
    input:
        raw=configured_or(path_of_split, DOWNLOADS / "{corpus}"),
        fixes=fixes_of("{split}"),
        seen=branch(infers_unseen_domains, RESULTS / "{corpus}/read/train.parquet"),
        due=unless_current("read"),
    output:
        documents=RESULTS / "{corpus}/read/{split}.parquet",
        summary=RESULTS / "{corpus}/read/{split}.json",
        receipt=RESULTS / "receipts/{corpus}/read/{split}.json",
    log:
        RESULTS / "logs/{corpus}/read/{split}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/read/{split}.tsv"
    priority: 3
    conda:
        env("base")
    resources:
        mem_mb=memory("read"),
        runtime=minutes("read"),
    params:
        format=corpus_setting("format"),
        parts=parts_of_split,
        shares=shares_of_split,
        options=chain_settings("nested", "gender"),
        code=reader_code,
        command=command,
    shell:
        JOB


rule dataset:
    """One split's documents, with the grammatical roles and tags that the corpus lacks."""
    input:
        documents=RESULTS / "{corpus}/read/{split}.parquet",
        spacy_model=branch(needs_parser, DOWNLOADS / "en_core_web_sm"),
        due=unless_current("dataset"),
    output:
        dataset=RESULTS / "{corpus}/dataset/{split}.parquet",
        receipt=RESULTS / "receipts/{corpus}/dataset/{split}.json",
    log:
        RESULTS / "logs/{corpus}/dataset/{split}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/dataset/{split}.tsv"
    priority: 3
    conda:
        env("parse")
    resources:
        mem_mb=memory("parse"),
        runtime=minutes("parse"),
    params:
        has_roles=of_format("has_roles"),
        spacy_folder=SPACY_MODEL.folder,
        command=command,
    shell:
        JOB


rule layer:
    """WebNLG's entity attributes or profiles, which come from files of their own."""
    input:
        raw=configured_or(corpus_setting("entities"), DOWNLOADS / "webnlg-entities"),
        fixes=fixes_of("{layer}"),
        due=unless_current("layer", job="entities"),
    output:
        layer=RESULTS / "{corpus}/dataset/{layer}.json",
        receipt=RESULTS / "receipts/{corpus}/layer/{layer}.json",
    log:
        RESULTS / "logs/{corpus}/layer/{layer}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/layer/{layer}.tsv"
    wildcard_constraints:
        layer="attributes|profiles",
    priority: 3
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        endings=lambda wildcards: ENTITY_FILES[wildcards.layer],
        command=command,
    shell:
        JOB


rule paragraphs:
    """Where the paragraphs of OntoNotes' documents start."""
    input:
        raw=configured_or(path_of_paragraphs, DOWNLOADS / "{corpus}"),
        fixes=fixes_of("paragraphs"),
        due=unless_current("paragraphs"),
    output:
        layer=RESULTS / "{corpus}/dataset/paragraphs.json",
        receipt=RESULTS / "receipts/{corpus}/layer/paragraphs.json",
    log:
        RESULTS / "logs/{corpus}/layer/paragraphs.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/layer/paragraphs.tsv"
    priority: 3
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        endings=[".para"],
        paragraphs=corpus_setting("paragraphs"),
        command=command,
    shell:
        JOB


rule statistics:
    """Counts of each split, and the digest of all that systems see."""
    input:
        datasets=expand(RESULTS / "{{corpus}}/dataset/{split}.parquet", split=SPLITS),
        summaries=expand(RESULTS / "{{corpus}}/read/{split}.json", split=SPLITS),
        layers=expand(RESULTS / "{{corpus}}/dataset/{layer}.json", layer=of_format("layers")),
        due=unless_current("statistics"),
    output:
        statistics=RESULTS / "{corpus}/statistics.json",
        receipt=RESULTS / "receipts/{corpus}/statistics.json",
    log:
        RESULTS / "logs/{corpus}/statistics.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/statistics.tsv"
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        command=command,
    shell:
        JOB


rule export:
    """JSON lines for a system from elsewhere. Ask for results/webnlg/export."""
    input:
        datasets=expand(RESULTS / "{{corpus}}/dataset/{split}.parquet", split=SPLITS),
        layers=expand(RESULTS / "{{corpus}}/dataset/{layer}.json", layer=of_format("layers")),
        due=unless_current("export"),
    output:
        folder=directory(RESULTS / "{corpus}/export"),
        receipt=RESULTS / "receipts/{corpus}/export.json",
    log:
        RESULTS / "logs/{corpus}/export.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/export.tsv"
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        licence=unrecorded(may_be_exported),
        command=command,
    shell:
        JOB
