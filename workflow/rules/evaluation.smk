# From predictions to tables.


rule score:
    input:
        inputs(plan.score),
    output:
        scores=paths.scores,
    log:
        log_file("{corpus}/score/{split}/{run}"),
    benchmark:
        benchmark_file("{corpus}/score/{split}/{run}")
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.score),
        command=command(plan.score),
    shell:
        SHELL


rule compare:
    input:
        inputs(plan.compare),
    output:
        comparison=paths.comparison,
    log:
        log_file("{corpus}/compare/{split}"),
    benchmark:
        benchmark_file("{corpus}/compare/{split}")
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.compare),
        command=command(plan.compare),
    shell:
        SHELL


rule table:
    input:
        inputs(plan.table),
    output:
        md=f"{paths.table}.md",
        tex=f"{paths.table}.tex",
        csv=f"{paths.table}.csv",
    log:
        log_file("tables/{table}"),
    benchmark:
        benchmark_file("tables/{table}")
    wildcard_constraints:
        table=one_of(plan.tables()),
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.table),
        command=command(plan.table),
    shell:
        SHELL


rule example:
    """One document as it was written and as each system refilled it, like table 10."""
    input:
        inputs(plan.example),
    output:
        page=paths.example,
    log:
        log_file("{corpus}/example"),
    benchmark:
        benchmark_file("{corpus}/example")
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.example),
        command=command(plan.example),
    shell:
        SHELL


rule sweep:
    """ATT+Meta on dev with K from 1 to 5. Ask for results/gum/sweep.pdf."""
    input:
        inputs(plan.sweep),
    output:
        csv=f"{paths.sweep}.csv",
        pdf=f"{paths.sweep}.pdf",
        png=f"{paths.sweep}.png",
    log:
        log_file("{corpus}/sweep"),
    benchmark:
        benchmark_file("{corpus}/sweep")
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.sweep),
        command=command(plan.sweep),
    shell:
        SHELL


rule grec_xml:
    """Every system's choices as XML for the organisers' scorer."""
    input:
        inputs(plan.grec_xml),
    output:
        folder=directory(paths.grec_xml),
    log:
        log_file("{corpus}/xml/{split}"),
    benchmark:
        benchmark_file("{corpus}/xml/{split}")
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.grec_xml),
        command=command(plan.grec_xml),
    shell:
        SHELL


rule provenance:
    """The config, seeds, versions, commit and data digests behind the results."""
    input:
        inputs(plan.provenance),
    output:
        provenance=paths.provenance,
    log:
        log_file("provenance"),
    benchmark:
        benchmark_file("provenance")
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.provenance),
        command=command(plan.provenance),
    shell:
        SHELL
