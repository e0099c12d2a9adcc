# From downloads to datasets.


rule fetch:
    """A pinned source, from the mirror or from upstream. Runs on a cluster's submit host."""
    input:
        due=unless_current("fetch", job="data.fetch", is_download=True),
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
        pin=of(data.pin),
        mirror=unrecorded(config["mirror"]),
        command=command,
    shell:
        JOB


rule fetch_model:
    """A pretrained model, from the mirror or from the hub. Runs on a cluster's submit host."""
    input:
        due=unless_current("fetch_model", job="data.fetch_model", is_download=True),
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
        raw=sources(data.raw_corpus),
        fixes=sources(data.fixes),
        lists=sources(data.published_split),
        spacy_model=of(data.reader_parser),
        seen=branch(of(data.infers_unseen_domains), RESULTS / "{corpus}/read/train.parquet"),
        due=unless_current("read", job="data.read"),
    output:
        documents=RESULTS / "{corpus}/read/{split}.parquet",
        summary=RESULTS / "{corpus}/read/{split}.json",
        receipt=RESULTS / "receipts/{corpus}/read/{split}.json",
    log:
        RESULTS / "logs/{corpus}/read/{split}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/read/{split}.tsv"
    wildcard_constraints:
        corpus=one_of(project.readable),
    priority: 3
    conda:
        env("parse")
    resources:
        mem_mb=memory("read"),
        runtime=minutes("read"),
    params:
        plan=of(data.reading_plan),
        code=of(data.reader_code),
        command=command,
    shell:
        JOB


rule repeats:
    """Texts that are in two splits, and which copies to drop. Refuses an id that is in two."""
    input:
        documents=expand(RESULTS / "{{corpus}}/read/{split}.parquet", split=of(project.splits)),
        summaries=expand(RESULTS / "{{corpus}}/read/{split}.json", split=of(project.splits)),
        due=unless_current("repeats", job="data.repeats"),
    output:
        pairs=RESULTS / "{corpus}/repeats/pairs.json",
        dropped=RESULTS / "{corpus}/repeats/dropped.json",
        receipt=RESULTS / "receipts/{corpus}/repeats.json",
    log:
        RESULTS / "logs/{corpus}/repeats.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/repeats.tsv"
    priority: 3
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        has_local_ids=of(data.format_field, field="has_local_ids"),
        shares=of(data.setting, key="split"),
        repeats=of(data.setting, key="repeats"),
        command=command,
    shell:
        JOB


rule dataset:
    """One split's documents without repeats, and with the roles and tags that the corpus lacks."""
    input:
        documents=RESULTS / "{corpus}/read/{split}.parquet",
        # ancient: or every change to test would retrain everything. See `Run.needs_second_pass`.
        dropped=ancient(branch(of(data.drops_repeats), RESULTS / "{corpus}/repeats/dropped.json")),
        spacy_model=of(data.dataset_parser),
        due=unless_current("dataset", job="data.dataset"),
    output:
        dataset=RESULTS / "{corpus}/dataset/{split}.parquet",
        receipt=RESULTS / "receipts/{corpus}/dataset/{split}.json",
    log:
        RESULTS / "logs/{corpus}/dataset/{split}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/dataset/{split}.tsv"
    wildcard_constraints:
        corpus=one_of(project.readable),
    priority: 3
    conda:
        env("parse")
    resources:
        mem_mb=memory("parse"),
        runtime=minutes("parse"),
    params:
        has_roles=of(data.format_field, field="has_roles"),
        hold_out=of(data.setting, key="hold_out"),
        command=command,
    shell:
        JOB


rule fold:
    """One fold's train, dev and test, from all the documents of a corpus."""
    input:
        documents=RESULTS / "{corpus}/dataset/test.parquet",
        due=unless_current("fold", job="data.fold"),
    output:
        train=RESULTS / "{corpus}/fold-{number}/dataset/train.parquet",
        dev=RESULTS / "{corpus}/fold-{number}/dataset/dev.parquet",
        test=RESULTS / "{corpus}/fold-{number}/dataset/test.parquet",
        receipt=RESULTS / "receipts/{corpus}/fold/{number}.json",
    log:
        RESULTS / "logs/{corpus}/fold/{number}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/fold/{number}.tsv"
    wildcard_constraints:
        corpus=one_of(IN_FOLDS),
        number=r"\d+",
    priority: 3
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        shares=of(data.setting, key="split"),
        repeats=of(data.setting, key="repeats"),
        command=command,
    shell:
        JOB


rule lend:
    """Another corpus's training set, less any text that repeats one of this corpus's dev or test."""
    input:
        train=expand(
            RESULTS / "{source}/dataset/train.parquet", source=of(transfer.first_training_set)
        ),
        layers=expand(
            RESULTS / "{{trained_on}}/dataset/{layer}.json", layer=of(systems.lent_layers)
        ),
        scored=expand(RESULTS / "{{corpus}}/dataset/{split}.parquet", split=["dev", "test"]),
        due=unless_current("lend", job="data.lend"),
    output:
        lent=RESULTS / "{corpus}/lent/{trained_on}.parquet",
        receipt=RESULTS / "receipts/{corpus}/lend/{trained_on}.json",
    log:
        RESULTS / "logs/{corpus}/lend/{trained_on}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/lend/{trained_on}.tsv"
    wildcard_constraints:
        corpus=one_of(TRAINABLE),
        trained_on=one_of(project.readable),
    priority: 3
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        has_alternatives=of(data.format_field, field="has_alternatives"),
        command=command,
    shell:
        JOB


rule layer:
    """WebNLG's entity attributes or profiles, which come from files of their own."""
    input:
        raw=sources(data.raw_entities),
        fixes=sources(data.fixes),
        due=unless_current("layer", job="data.entities"),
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
        endings=of(data.entity_files),
        command=command,
    shell:
        JOB


rule paragraphs:
    """Where the paragraphs of OntoNotes' documents start."""
    input:
        raw=sources(data.raw_paragraphs),
        fixes=sources(data.fixes, layer="paragraphs"),
        due=unless_current("paragraphs", job="data.paragraphs"),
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
        paragraphs=of(data.setting, key="paragraphs"),
        command=command,
    shell:
        JOB


rule statistics:
    """Counts of each split, and the digest of all that systems see."""
    input:
        datasets=expand(RESULTS / "{{corpus}}/dataset/{split}.parquet", split=of(project.splits)),
        summaries=expand(RESULTS / "{{corpus}}/read/{split}.json", split=of(project.splits)),
        layers=expand(
            RESULTS / "{whole}/dataset/{layer}.json",
            whole=of(whole_corpus),
            layer=of(data.layers),
        ),
        repeats=RESULTS / "{corpus}/repeats/pairs.json",
        due=unless_current("statistics", job="data.statistics"),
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
    """JSON lines for a system from elsewhere. Ask for results/webnlg/export, or pairs."""
    input:
        datasets=expand(RESULTS / "{{corpus}}/dataset/{split}.parquet", split=of(project.splits)),
        layers=expand(
            RESULTS / "{whole}/dataset/{layer}.json",
            whole=of(whole_corpus),
            layer=of(data.layers),
        ),
        due=unless_current("export", job="data.export"),
    output:
        folder=directory(RESULTS / "{corpus}/{layout}"),
        receipt=RESULTS / "receipts/{corpus}/{layout}.json",
    log:
        RESULTS / "logs/{corpus}/{layout}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/{layout}.tsv"
    wildcard_constraints:
        layout="export|pairs",
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        licence=unrecorded(of(data.refuse_licensed_export)),
        command=command,
    shell:
        JOB
