# From predictions to `identified` and `cra`: resolvers read each system's finished texts, and their
# chains are scored. Each job takes all the systems of a corpus, which share most of their sentences.


rule finished_texts:
    """Each system's texts and the original ones, as CoNLL-2012 files with nothing but words."""
    input:
        dataset=RESULTS / "{corpus}/dataset/{split}.parquet",
        predictions=expand(
            RESULTS / "{{corpus}}/predictions/{{split}}/{run}.tsv", run=of(systems.runs_of_rows)
        ),
        due=unless_current("finished_texts", job="systems.finished_texts"),
    output:
        texts=directory(RESULTS / "{corpus}/coreference/{split}/texts"),
        receipt=RESULTS / "receipts/{corpus}/finished_texts/{split}.json",
    log:
        RESULTS / "logs/{corpus}/finished_texts/{split}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/finished_texts/{split}.tsv"
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        command=command,
    shell:
        JOB


# Each resolver has its own rules, such as resolve_learned, so that each has its own env.
for resolver, entry in resolvers.in_use(project).items():
    fit, resolve = (f"{step}_{resolver.replace('-', '_')}" for step in ("fit", "resolve"))
    plugin = project.config.resolvers.get(resolver)
    cost = costs.Cost(plugin.mem_mb, 0, 0, plugin.minutes) if plugin else "parse"
    tagger = branch(
        entry.uses_tagger and of(tags_for_resolvers), DOWNLOADS / ENGLISH.spacy_model.name
    )

    if entry.is_trained:

        rule:
            """One resolver, trained on the human texts of a corpus's train split."""
            name:
                fit
            input:
                train=RESULTS / "{corpus}/dataset/train.parquet",
                spacy_model=tagger,
                files=users_files(plugin.files if plugin else []),
                due=unless_current(fit, job="systems.fit_resolver"),
            output:
                model=directory(RESULTS / "{corpus}/resolvers" / resolver),
                receipt=RESULTS / "receipts/{corpus}/fit_resolver" / f"{resolver}.json",
            log:
                RESULTS / "logs/{corpus}/fit_resolver" / f"{resolver}.log",
            benchmark:
                RESULTS / "benchmarks/{corpus}/fit_resolver" / f"{resolver}.tsv"
            wildcard_constraints:
                corpus=one_of(TRAINABLE),
            conda:
                env(entry.env)
            threads: entry.threads
            resources:
                **placement.gpu_request(entry, fit),
                mem_mb=memory(cost),
                runtime=minutes(cost),
            params:
                target=entry.target,
                code=of(resolvers.code, name=resolver),
                spacy_folder=ENGLISH.spacy_model.folder,
                gpu=unrecorded(entry.gpu and placement.gpu),
                command=command,
            shell:
                JOB

    rule:
        """One resolver's chains for every system's texts. It is given only their words."""
        name:
            resolve
        input:
            texts=RESULTS / "{corpus}/coreference/{split}/texts",
            models=branch(
                entry.is_trained,
                expand(RESULTS / "{source}/resolvers" / resolver, source=of(project.trained_on)),
            ),
            folds=expand(RESULTS / "{fold}/dataset/test.parquet", fold=of(project.folds)),
            spacy_model=tagger,
            files=users_files(plugin.files if plugin else []),
            due=unless_current(resolve, job="systems.resolve"),
        output:
            chains=directory(RESULTS / "{corpus}/coreference/{split}/chains" / resolver),
            receipt=RESULTS / "receipts/{corpus}/resolve/{split}" / f"{resolver}.json",
        log:
            RESULTS / "logs/{corpus}/resolve/{split}" / f"{resolver}.log",
        benchmark:
            RESULTS / "benchmarks/{corpus}/resolve/{split}" / f"{resolver}.tsv"
        wildcard_constraints:
            split="dev|test",
        conda:
            env(entry.env)
        threads: entry.threads
        resources:
            **placement.gpu_request(entry, resolve),
            mem_mb=memory(cost),
            runtime=minutes(cost),
        params:
            target=entry.target,
            code=of(resolvers.code, name=resolver),
            spacy_folder=ENGLISH.spacy_model.folder,
            gpu=unrecorded(entry.gpu and placement.gpu),
            command=command,
        shell:
            JOB


rule score_chains:
    """Every resolver's chains against the true ones, for each system and each text."""
    input:
        dataset=RESULTS / "{corpus}/dataset/{split}.parquet",
        predictions=expand(
            RESULTS / "{{corpus}}/predictions/{{split}}/{run}.tsv", run=of(systems.runs_of_rows)
        ),
        texts=RESULTS / "{corpus}/coreference/{split}/texts",
        chains=expand(
            RESULTS / "{{corpus}}/coreference/{{split}}/chains/{resolver}",
            resolver=of(resolvers_of),
        ),
        handed_in=sources(resolvers.handed_in),
        due=unless_current("score_chains", job="scoring.score_chains"),
    output:
        scores=RESULTS / "{corpus}/coreference/{split}/scores.json",
        receipt=RESULTS / "receipts/{corpus}/score_chains/{split}.json",
    log:
        RESULTS / "logs/{corpus}/score_chains/{split}.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/score_chains/{split}.tsv"
    wildcard_constraints:
        corpus=one_of(c for c in [*project.available, *FOLDS] if has_cra(project, c)),
    conda:
        env("scoring")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        resolvers=of(resolvers.names),
        command=command,
    shell:
        JOB
