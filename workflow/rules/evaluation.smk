# From predictions to scores and comparisons.


rule score:
    """One system's predictions against the answers, as counts for each group of documents."""
    input:
        dataset=RESULTS / "{corpus}/dataset/{split}.parquet",
        predictions=RESULTS / "{corpus}/predictions/{split}/{run}.tsv",
        due=unless_current("score", job="scoring.score"),
    output:
        scores=RESULTS / "{corpus}/scores/{split}/{run}.json",
        receipt=RESULTS / "receipts/{corpus}/score/{split}/{run}.json",
    log:
        RESULTS / "logs/{corpus}/score/{split}/{run}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/score/{split}/{run}.tsv"
    priority: 1  # so that `compare`, which has one thread, starts while other work is left
    conda:
        env("scoring")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        protocol=of(data.format_field, field="protocol"),
        has_chains=of(data.format_field, field="has_chains"),
        command=command,
    shell:
        JOB


rule compare:
    """All systems' scores on one corpus, with intervals and paired tests."""
    input:
        scores=expand(
            RESULTS / "{{corpus}}/scores/{{split}}/{run}.json", run=of(systems.runs_of_rows)
        ),
        chain_scores=branch(
            of(resolvers.is_resolved), RESULTS / "{corpus}/coreference/{split}/scores.json"
        ),
        statistics=RESULTS / "{corpus}/statistics.json",
        usage=expand(
            RESULTS / "{fold}/usage/{{split}}/{run}.json",
            fold=of(project.trained_on),
            run=of(llm.rows),
        ),
        notes=expand(
            RESULTS / "{{corpus}}/notes/{{split}}/{run}.txt", run=of(systems.handed_in_runs)
        ),
        due=unless_current("compare", job="scoring.compare"),
    output:
        comparison=RESULTS / "{corpus}/comparison/{split}.json",
        receipt=RESULTS / "receipts/{corpus}/compare/{split}.json",
    log:
        RESULTS / "logs/{corpus}/compare/{split}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/compare/{split}.tsv"
    priority: 1
    conda:
        env("scoring")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        protocol=of(data.format_field, field="protocol"),
        preset=config["preset"],
        titles=of(project.titles),
        seeds=of(baselines.seeds_in_signature),
        baselines=of(baselines.in_signature),
        alpha=config["evaluation"]["alpha"],
        resamples=config["evaluation"]["resamples"],
        seed=config["evaluation"]["seed"],
        focus=config["evaluation"]["focus"],
        version=__version__,
        command=command,
    shell:
        JOB


rule example:
    """One document as it was written and as each system refilled it, like the paper's table 10."""
    input:
        dataset=expand(RESULTS / "{{corpus}}/dataset/{split}.parquet", split=SCORED_SPLIT),
        layers=expand(
            RESULTS / "{whole}/dataset/{layer}.json",
            whole=of(whole_corpus),
            layer=of(data.layers, among=["paragraphs"]),
        ),
        predictions=expand(
            RESULTS / "{{corpus}}/predictions/{split}/{system}.tsv",
            split=SCORED_SPLIT,
            system=of(project.rows),
        ),
        due=unless_current("example", job="tables.example"),
    output:
        page=RESULTS / "{corpus}/example.html",
        receipt=RESULTS / "receipts/{corpus}/example.json",
    log:
        RESULTS / "logs/{corpus}/example.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/example.tsv"
    conda:
        env("scoring")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        title=lambda wildcards: known_corpus(wildcards.corpus).title,
        titles=of(project.titles),
        example=of(data.setting, key="example"),
        licensed=of(data.setting, key="licensed"),
        preset=config["preset"],
        command=command,
    shell:
        JOB


rule grec_xml:
    """Every system's choices as XML for the GREC organisers' scorer."""
    input:
        raw=sources(data.raw_corpus),
        fixes=sources(data.fixes),
        dataset=RESULTS / "{corpus}/dataset/{split}.parquet",
        predictions=expand(
            RESULTS / "{{corpus}}/predictions/{{split}}/{system}.tsv", system=of(project.running)
        ),
        due=unless_current("grec_xml", job="systems.grec_xml"),
    output:
        folder=directory(RESULTS / "{corpus}/xml/{split}"),
        receipt=RESULTS / "receipts/{corpus}/xml/{split}.json",
    log:
        RESULTS / "logs/{corpus}/xml/{split}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/xml/{split}.tsv"
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        plan=of(data.reading_plan),
        code=of(data.reader_code),
        command=command,
    shell:
        JOB


rule provenance:
    """The config and the data's digests, and the versions and the device that made each result."""
    input:
        targets=TARGETS,
        due=unless_current("provenance", job="tables.provenance"),
    output:
        provenance=RESULTS / "provenance.json",
        receipt=RESULTS / "receipts/provenance.json",
    log:
        RESULTS / "logs/provenance.log",
    benchmark:
        RESULTS / "benchmarks/provenance.tsv"
    conda:
        env("scoring")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        software=lambda wildcards: {"regbench": __version__, "commit": current_commit()},
        config=config | {"mirror": None},
        sources=msgspec.to_builtins(SOURCES),
        command=command,
    shell:
        JOB
