# From datasets to predictions. Each system has its own two rules, such as train_att_meta and
# predict_att_meta, so that each has its own env and resources.
for system, entry in project.systems_in_use().items():
    train, predict = (f"{step}_{system.replace('-', '_')}" for step in ("train", "predict"))
    cost, code = placement.cost_of(system), of(systems.code)

    rule:
        """One system with one seed, trained on just the splits and layers that it needs."""
        name:
            train
        input:
            train=expand(
                RESULTS / "{source}/dataset/train.parquet",
                source=of(systems.training_corpus, split="train"),
            ),
            dev=expand(
                RESULTS / "{source}/dataset/dev.parquet",
                source=of(systems.training_corpus, split="dev"),
            ),
            layers=expand(
                RESULTS / "{whole}/dataset/{layer}.json",
                whole=of(whole_corpus),
                layer=of(systems.layers_needed),
            ),
            lent=expand(RESULTS / "{{corpus}}/lent/{other}.parquet", other=of(systems.lenders)),
            pretrained=sources(systems.pretrained),
            files=sources(project.named_files),
            due=unless_current(train, job="systems.train"),
        output:
            model=directory(RESULTS / "{corpus}/models/{run}"),
            receipt=RESULTS / "receipts/{corpus}/train/{run}.json",
        log:
            RESULTS / "logs/{corpus}/train/{run}.log",
        benchmark:
            RESULTS / "benchmarks/{corpus}/train/{run}.tsv"
        wildcard_constraints:
            corpus=one_of(TRAINABLE),
            run=f"{re.escape(system)}{RUN_SUFFIX}",
        priority: costs.priority(cost, entry.gpu)
        conda:
            env(entry.env)
        threads: placement.threads(entry)
        resources:
            **placement.gpu_request(entry, train),
            mem_mb=memory(cost),
            runtime=minutes(cost, training=True),
        params:
            system=system,
            base=project.lineage(system)[0],
            target=entry.target,
            settings=of(project.settings),
            inheritable=of(systems.inheritable),
            train_share=of(systems.train_share),
            hold_out=of(data.setting, key="hold_out"),
            seed=of(project.seed),
            code=code,
            gpu=unrecorded(entry.gpu and placement.gpu),
            checkpoint=unrecorded(of(systems.checkpoint)),
            command=command,
        shell:
            JOB

    if entry.is_prompted:
        continue  # its predictions come from the rule `ask`

    rule:
        """One model's expressions for a split. The system is not shown the answers."""
        name:
            predict
        input:
            model=RESULTS / "{corpus}/models/{run}",
            dataset=RESULTS / "{corpus}/dataset/{split}.parquet",
            layers=expand(
                RESULTS / "{whole}/dataset/{layer}.json",
                whole=of(whole_corpus),
                layer=of(systems.layers_needed),
            ),
            files=users_files(systems.plugin_files(project, system)),
            due=unless_current(predict, job="systems.predict"),
        output:
            predictions=RESULTS / "{corpus}/predictions/{split}/{run}.tsv",
            receipt=RESULTS / "receipts/{corpus}/predict/{split}/{run}.json",
        log:
            RESULTS / "logs/{corpus}/predict/{split}/{run}.log",
        benchmark:
            RESULTS / "benchmarks/{corpus}/predict/{split}/{run}.tsv"
        wildcard_constraints:
            corpus=one_of(TRAINABLE),
            run=f"{re.escape(system)}{RUN_SUFFIX}",
        conda:
            env(entry.env)
        threads: placement.threads(entry)
        resources:
            **placement.gpu_request(entry, predict),
            mem_mb=memory(cost),
            runtime=minutes(cost),
        params:
            target=entry.target,
            code=code,
            gpu=unrecorded(entry.gpu and placement.gpu),
            is_allowed=unrecorded(of(systems.refuse_sweep_on_test)),
            command=command,
        shell:
            JOB


rule pool:
    """The predictions of a corpus in folds: each document's, from the fold that tests it."""
    input:
        by_fold=expand(RESULTS / "{fold}/predictions/test/{{run}}.tsv", fold=of(project.folds)),
        folds=expand(RESULTS / "{fold}/dataset/test.parquet", fold=of(project.folds)),
        dataset=RESULTS / "{corpus}/dataset/test.parquet",
        due=unless_current("pool", job="systems.pool"),
    output:
        predictions=RESULTS / "{corpus}/predictions/test/{run}.tsv",
        receipt=RESULTS / "receipts/{corpus}/pool/{run}.json",
    log:
        RESULTS / "logs/{corpus}/pool/{run}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/pool/{run}.tsv"
    wildcard_constraints:
        corpus=one_of(IN_FOLDS),
        run=f"({one_of(project.systems_in_use())}){RUN_SUFFIX}",
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        command=command,
    shell:
        JOB


rule hand_in:
    """Predictions that were made elsewhere, checked and brought into our format."""
    input:
        file=sources(systems.handed_in_file),
        datasets=expand(RESULTS / "{{corpus}}/dataset/{split}.parquet", split=of(project.splits)),
        layers=expand(
            RESULTS / "{whole}/dataset/{layer}.json",
            whole=of(whole_corpus),
            layer=of(data.layers),
        ),
        due=unless_current("hand_in", job="systems.hand_in"),
    output:
        predictions=RESULTS / "{corpus}/predictions/{split}/{run}.tsv",
        notes=RESULTS / "{corpus}/notes/{split}/{run}.txt",
        receipt=RESULTS / "receipts/{corpus}/hand_in/{split}/{run}.json",
    log:
        RESULTS / "logs/{corpus}/hand_in/{split}/{run}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/hand_in/{split}/{run}.tsv"
    wildcard_constraints:
        run=f"({one_of(systems.handed_in_names(project))}){RUN_SUFFIX}",
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        preset=config["preset"],
        command=command,
    shell:
        JOB
