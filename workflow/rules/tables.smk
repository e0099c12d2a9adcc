# The tables, the plots, the report and the method. What each table reads is in its record, in
# regbench.report.tables, so a new table needs no rule of its own.

table_plan, report_plan = of(tables.table_plan), of(tables.report_plan)
sweep_plan = of(tables.context_sweep_plan)
scores_plan = of(tables.scores_plan, corpora=project.available)

for rule_name, pictures in {"table": [], "table_with_plot": ["pdf", "png"]}.items():

    rule:
        name:
            rule_name
        input:
            results=lambda wildcards: table_plan(wildcards).files(),
            ratings=lambda wildcards: users_files(table_plan(wildcards).ratings()),
            due=unless_current(rule_name, job="tables.table"),
        output:
            **{
                suffix: report(
                    RESULTS / f"tables/{{table}}.{suffix}",
                    category="Plots" if suffix in pictures else "Tables",
                    labels={"name": "{table}", "format": suffix},
                )
                for suffix in ["md", "tex", "csv", *pictures]
            },
            receipt=RESULTS / "receipts/tables/{table}.json",
        log:
            RESULTS / "logs/tables/{table}.log",
        benchmark:
            RESULTS / "benchmarks/tables/{table}.tsv"
        wildcard_constraints:
            table=one_of(tables.table_names(project, with_plot=bool(pictures))),
        conda:
            env("scoring")
        resources:
            mem_mb=memory("light"),
            runtime=minutes("light"),
        params:
            record=lambda wildcards: table_plan(wildcards).targets[0],
            code=lambda wildcards: table_plan(wildcards).code(),
            sections=lambda wildcards: table_plan(wildcards).described(),
            command=command,
        shell:
            JOB


rule sweep:
    """ATT+Meta on dev with K from 1 to 5, as a table with a plot. Ask for results/gum/sweep.pdf."""
    input:
        results=lambda wildcards: sweep_plan(wildcards).files(),
        due=unless_current("sweep", job="tables.table"),
    output:
        md=RESULTS / "{corpus}/sweep.md",
        tex=RESULTS / "{corpus}/sweep.tex",
        csv=report(RESULTS / "{corpus}/sweep.csv", category="Sweeps"),
        pdf=report(RESULTS / "{corpus}/sweep.pdf", category="Sweeps"),
        png=report(RESULTS / "{corpus}/sweep.png", category="Sweeps"),
        receipt=RESULTS / "receipts/{corpus}/sweep.json",
    log:
        RESULTS / "logs/{corpus}/sweep.log",
    benchmark:
        RESULTS / "benchmarks/{corpus}/sweep.tsv"
    conda:
        env("scoring")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        table=lambda wildcards: f"{wildcards.corpus}-sweep",
        record=lambda wildcards: sweep_plan(wildcards).targets[0],
        code=lambda wildcards: sweep_plan(wildcards).code(),
        sections=lambda wildcards: sweep_plan(wildcards).described(),
        command=command,
    shell:
        JOB


rule report:
    """Everything on one self-contained page, and its plots as files.

    It also reads the folders in studies/, whose digests are in the param `sections`, and the
    training times in the benchmarks folder.
    """
    input:
        results=lambda wildcards: report_plan(wildcards).files(),
        ratings=lambda wildcards: users_files(report_plan(wildcards).ratings()),
        due=unless_current("report", job="tables.report"),
    output:
        page=report(RESULTS / "report.html", category="Report"),
        plots=report(
            directory(RESULTS / "plots"),
            patterns=["{name}.{format,svg|pdf}"],
            category="Plots",
            labels={"name": "{name}", "format": "{format}"},
        ),
        receipt=RESULTS / "receipts/report.json",
    log:
        RESULTS / "logs/report.log",
    benchmark:
        RESULTS / "benchmarks/report.tsv"
    conda:
        env("scoring")
    resources:
        mem_mb=memory("read"),
        runtime=minutes("light"),
    params:
        preset=config["preset"],
        code=lambda wildcards: report_plan(wildcards).code(),
        sections=lambda wildcards: report_plan(wildcards).described(),
        benchmarks=unrecorded(str(RESULTS / "benchmarks")),
        command=command,
    shell:
        JOB


rule method:
    """A paragraph on the method, and the BibTeX records of all that it cites."""
    input:
        results=lambda wildcards: scores_plan(wildcards).files(),
        due=unless_current("method", job="tables.method"),
    output:
        method=RESULTS / "method.tex",
        references=RESULTS / "references.bib",
        receipt=RESULTS / "receipts/method.json",
    log:
        RESULTS / "logs/method.log",
    benchmark:
        RESULTS / "benchmarks/method.tsv"
    conda:
        env("scoring")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        sections=lambda wildcards: scores_plan(wildcards).described(),
        seeds=config["seeds"],
        command=command,
    shell:
        JOB
