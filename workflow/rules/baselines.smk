# The stored runs of baselines/: writing them, and taking rows from them. See docs/stored-runs.md.


rule digest:
    """The digests by which a corpus is known to be the one that a stored run had."""
    input:
        datasets=expand(RESULTS / "{{corpus}}/dataset/{split}.parquet", split=of(project.splits)),
        layers=expand(
            RESULTS / "{whole}/dataset/{layer}.json",
            whole=of(whole_corpus),
            layer=of(data.layers),
        ),
        due=unless_current("digest", job="baselines.digest"),
    output:
        digests=RESULTS / "{corpus}/digests.json",
        receipt=RESULTS / "receipts/{corpus}/digest.json",
    log:
        RESULTS / "logs/{corpus}/digest.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/digest.tsv"
    priority: 3
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        command=command,
    shell:
        JOB


if project.stored.is_wanted:

    rule restore:
        """A stored run's predictions, in the place of those that training would give."""
        input:
            stored=sources(baselines.restored_files),
            datasets=expand(
                RESULTS / "{fold}/dataset/{{split}}.parquet", fold=of(project.trained_on)
            ),
            digests=expand(RESULTS / "{fold}/digests.json", fold=of(project.trained_on)),
            due=unless_current("restore", job="baselines.restore"),
        output:
            predictions=RESULTS / "{corpus}/predictions/{split}/{run}.tsv",
            receipt=RESULTS / "receipts/{corpus}/restore/{split}/{run}.json",
        log:
            RESULTS / "logs/{corpus}/restore/{split}/{run}.log",
        benchmark:
            RESULTS / "benchmarks/{corpus}/restore/{split}/{run}.tsv"
        wildcard_constraints:
            split="dev|test",
        conda:
            env("base")
        resources:
            mem_mb=memory("light"),
            runtime=minutes("light"),
        params:
            command=command,
        shell:
            JOB

    for system in filter(project.stored.is_built_in, project.systems_in_use()):
        workflow.ruleorder("restore", f"predict_{system.replace('-', '_')}")

    ruleorder: restore > pool


rule store:
    """Every built-in run of the config, written into the folder of stored runs."""
    input:
        lambda wildcards: baselines.marks_of_all_runs(project),


rule store_run:
    """One trained run, written into the folder of stored runs."""
    input:
        model=RESULTS / "{corpus}/models/{run}",
        training=RESULTS / "receipts/{corpus}/train/{run}.json",
        datasets=expand(
            RESULTS / "{{corpus}}/dataset/{split}.parquet", split=of(baselines.stored_splits)
        ),
        predictions=expand(
            RESULTS / "{{corpus}}/predictions/{split}/{{run}}.tsv",
            split=of(baselines.stored_splits),
        ),
        digests=RESULTS / "{corpus}/digests.json",
        coverage=expand(
            RESULTS / "{{corpus}}/coverage/{split}.json", split=of(baselines.covered_splits)
        ),
        probe=of(baselines.probe_file),
        due=unless_current("store_run", job="baselines.store"),
    output:
        # The stored file itself is no output, or Snakemake would delete it before a failed job.
        mark=RESULTS / "{corpus}/store/{run}.txt",
        receipt=RESULTS / "receipts/{corpus}/store/{run}.json",
    log:
        RESULTS / "logs/{corpus}/store/{run}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/store/{run}.tsv"
    wildcard_constraints:
        corpus=one_of(TRAINABLE),
    priority: 3
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        file=of(baselines.file_to_store),
        settings=of(baselines.whole_settings),
        depends_on=of(baselines.depends_on),
        command=command,
    shell:
        JOB


for system, entry in project.systems_in_use().items():
    if not (project.stored.is_built_in(system) and is_slow(system)):
        continue
    probe = f"probe_{system.replace('-', '_')}"

    rule:
        """The numbers by which a test will notice a change in a slow system's code."""
        name:
            probe
        input:
            train=RESULTS / "{corpus}/dataset/train.parquet",
            layers=expand(
                RESULTS / "{whole}/dataset/{layer}.json",
                whole=of(whole_corpus),
                layer=of(systems.layers_needed),
            ),
            due=unless_current(probe, job="baselines.probe"),
        output:
            numbers=RESULTS / "{corpus}/probes/{run}.json",
            receipt=RESULTS / "receipts/{corpus}/probe/{run}.json",
        log:
            RESULTS / "logs/{corpus}/probe/{run}.log",
        benchmark:
            RESULTS / "benchmarks/{corpus}/probe/{run}.tsv"
        wildcard_constraints:
            corpus=one_of(TRAINABLE),
            run=f"{re.escape(system)}{RUN_SUFFIX}",
        conda:
            env(entry.env)
        resources:
            mem_mb=memory("neural"),
            runtime=minutes("light"),
        params:
            settings=of(baselines.whole_settings),
            code=of(systems.code, system=system),
            command=command,
        shell:
            JOB
