# Each system has its own two rules, such as train_att_meta and predict_att_meta.
for system, entry in plan.systems_in_use().items():
    cost = costs.cost_of(system, entry.env)
    if own := plan.plugins.get(system):
        cost = costs.Cost(own.mem_mb, 0, 0, own.minutes)
    gpu = {"gpu": 1} if entry.gpu and plan.config.gpu else {}

    rule:
        name:
            f"train_{system.replace('-', '_')}"
        input:
            inputs(plan.train),
        output:
            model=directory(paths.model),
        log:
            log_file("{corpus}/train/{run}"),
        benchmark:
            benchmark_file("{corpus}/train/{run}")
        wildcard_constraints:
            run=re.escape(system) + RUN_SUFFIX,
        priority: costs.priority(cost, entry.gpu)
        conda:
            env(plan.env(system))
        threads: plan.threads(system)
        resources:
            **gpu,
            mem_mb=memory(cost),
            runtime=minutes(cost, training=True),
        params:
            stamp=stamp(plan.train),
            command=command(plan.train),
        shell:
            SHELL

    rule:
        name:
            f"predict_{system.replace('-', '_')}"
        input:
            inputs(plan.predict),
        output:
            predictions=paths.predictions,
        log:
            log_file("{corpus}/predict/{split}/{run}"),
        benchmark:
            benchmark_file("{corpus}/predict/{split}/{run}")
        wildcard_constraints:
            run=re.escape(system) + RUN_SUFFIX,
        conda:
            env(plan.env(system))
        threads: plan.threads(system)
        resources:
            **gpu,
            mem_mb=memory(cost),
            runtime=minutes(cost),
        params:
            stamp=stamp(plan.predict),
            command=command(plan.predict),
        shell:
            SHELL


rule hand_in:
    """Predictions that were made elsewhere, checked and brought into our format."""
    input:
        inputs(plan.hand_in),
    output:
        predictions=paths.predictions,
    log:
        log_file("{corpus}/hand_in/{split}/{run}"),
    benchmark:
        benchmark_file("{corpus}/hand_in/{split}/{run}")
    wildcard_constraints:
        run=f"({one_of(name for own in plan.corpora.values() for name in own.predictions)})"
        + RUN_SUFFIX,
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.hand_in),
        command=command(plan.hand_in),
    shell:
        SHELL
