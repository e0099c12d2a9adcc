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

    rule restore_chains:
        """The chains that a resolver found in the stored runs' texts."""
        input:
            stored=sources(baselines.restored_chains),
            texts=RESULTS / "{corpus}/coreference/{split}/texts",
            digests=RESULTS / "{corpus}/digests.json",
            due=unless_current("restore_chains", job="baselines.restore_chains"),
        output:
            chains=directory(RESULTS / "{corpus}/coreference/{split}/chains/{resolver}"),
            receipt=RESULTS / "receipts/{corpus}/restore_chains/{split}/{resolver}.json",
        log:
            RESULTS / "logs/{corpus}/restore_chains/{split}/{resolver}.log",
        benchmark:
            RESULTS / "benchmarks/{corpus}/restore_chains/{split}/{resolver}.tsv"
        wildcard_constraints:
            resolver=one_of(resolvers.in_use(project)),
        conda:
            env("base")
        resources:
            mem_mb=memory("light"),
            runtime=minutes("light"),
        params:
            command=command,
        shell:
            JOB

    rule restore_transfer:
        """The scores of what one corpus's stored models wrote on another."""
        input:
            stored=sources(baselines.restored_transfer),
            dataset=expand(RESULTS / "{{corpus}}/dataset/{split}.parquet", split=SCORED_SPLIT),
            digests=expand(RESULTS / "{fold}/digests.json", fold=of(baselines.first_fold)),
            # These show whether the stored models still fit their own corpus.
            own_digests=expand(RESULTS / "{own}/digests.json", own=of(transfer.first_training_set)),
            due=unless_current("restore_transfer", job="baselines.restore_transfer"),
        output:
            scores=directory(RESULTS / "{corpus}/transfer/{trained_on}"),
            receipt=RESULTS / "receipts/{corpus}/restore_transfer/{trained_on}.json",
        log:
            RESULTS / "logs/{corpus}/restore_transfer/{trained_on}.log",
        benchmark:
            RESULTS / "benchmarks/{corpus}/restore_transfer/{trained_on}.tsv"
        wildcard_constraints:
            corpus=one_of(TRANSFERABLE),
            trained_on=one_of(TRANSFERABLE),
        conda:
            env("scoring")
        resources:
            mem_mb=memory("light"),
            runtime=minutes("light"),
        params:
            systems=of(transfer.transferred),
            protocol=of(data.format_field, field="protocol"),
            is_foreign=of(transfer.is_foreign),
            command=command,
        shell:
            JOB

    for resolver in resolvers.in_use(project):
        workflow.ruleorder("restore_chains", f"resolve_{resolver.replace('-', '_')}")
    for system in filter(project.stored.is_built_in, project.systems_in_use()):
        workflow.ruleorder("restore", f"predict_{system.replace('-', '_')}")

    ruleorder: restore > pool
    ruleorder: restore_transfer > transfer


rule store:
    """Every built-in run of the config, stored; or with `baselines: stored`, their chains."""
    input:
        lambda wildcards: baselines.all_to_store(project),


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


rule store_chains:
    """A resolver's chains for the stored runs' texts, written into the folder of stored runs."""
    input:
        chains=RESULTS / "{corpus}/coreference/{split}/chains/{resolver}",
        resolving=RESULTS / "receipts/{corpus}/resolve/{split}/{resolver}.json",
        dataset=RESULTS / "{corpus}/dataset/{split}.parquet",
        predictions=expand(
            RESULTS / "{{corpus}}/predictions/{{split}}/{run}.tsv", run=of(systems.runs_of_rows)
        ),
        digests=RESULTS / "{corpus}/digests.json",
        due=unless_current("store_chains", job="baselines.store_chains"),
    output:
        mark=RESULTS / "{corpus}/coreference/{split}/store/{resolver}.txt",
        receipt=RESULTS / "receipts/{corpus}/store_chains/{split}/{resolver}.json",
    log:
        RESULTS / "logs/{corpus}/store_chains/{split}/{resolver}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/store_chains/{split}/{resolver}.tsv"
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        file=of(baselines.chains_to_store),
        has_tagger=of(tags_for_resolvers),
        command=command,
    shell:
        JOB


rule store_transfer:
    """What one corpus's models wrote on another, written into the folder of stored runs."""
    input:
        transfer=RESULTS / "{corpus}/transfer/{trained_on}",
        transferring=RESULTS / "receipts/{corpus}/transfer/{trained_on}.json",
        dataset=expand(RESULTS / "{{corpus}}/dataset/{split}.parquet", split=SCORED_SPLIT),
        digests=expand(RESULTS / "{fold}/digests.json", fold=of(baselines.first_fold)),
        own_dataset=expand(
            RESULTS / "{own}/dataset/test.parquet", own=of(transfer.first_training_set)
        ),
        own_predictions=expand(
            RESULTS / "{own}/predictions/test/{system}.tsv",
            own=of(transfer.first_training_set),
            system=of(transfer.transferred),
        ),
        due=unless_current("store_transfer", job="baselines.store_transfer"),
    output:
        mark=RESULTS / "{corpus}/store_transfer/{trained_on}.txt",
        receipt=RESULTS / "receipts/{corpus}/store_transfer/{trained_on}.json",
    log:
        RESULTS / "logs/{corpus}/store_transfer/{trained_on}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/store_transfer/{trained_on}.tsv"
    wildcard_constraints:
        corpus=one_of(TRANSFERABLE),
        trained_on=one_of(TRANSFERABLE),
    conda:
        env("scoring")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        file=of(baselines.transfer_to_store),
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
