# Human evaluation. The study itself lives in studies/, which no rule writes to.


rule study:
    """The texts and lists that `regbench study create` freezes."""
    input:
        inputs(plan.study),
    output:
        draft=paths.draft,
    log:
        log_file("studies/{study}"),
    benchmark:
        benchmark_file("studies/{study}")
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.study),
        command=command(plan.study),
    shell:
        SHELL


rule human_table:
    input:
        inputs(plan.human_table),
    output:
        md=f"{paths.table}.md",
        tex=f"{paths.table}.tex",
        csv=f"{paths.table}.csv",
    log:
        log_file("tables/{table}"),
    benchmark:
        benchmark_file("tables/{table}")
    wildcard_constraints:
        table=one_of(plan.human_tables()),
    conda:
        env("base")
    resources:
        mem_mb=memory("light"),
        runtime=minutes("light"),
    params:
        stamp=stamp(plan.human_table),
        command=command(plan.human_table),
    shell:
        SHELL
