"""The whole plan, and its default targets."""

from regbench.pipeline.studies import StudyPlan

TABLE_FORMATS = ("md", "tex", "csv")


class Plan(StudyPlan):
    def targets(self) -> list[str]:
        stems = [self.paths.table.format(table=t) for t in (*self.tables(), *self.human_tables())]
        targets = [f"{stem}.{suffix}" for stem in stems for suffix in TABLE_FORMATS]
        for corpus in filter(self.is_available, self.corpora):
            place = {"corpus": corpus, "split": self.config.evaluation.split}
            if self.corpora[corpus].format != "webnlg" and self.may_share(corpus):
                targets.append(self.paths.example.format(**place))
            if self.protocol(corpus) == "geval" and self.running(corpus):
                targets.append(self.paths.grec_xml.format(**place))
        return targets

    def check(self) -> None:
        """Plan the default run now, so that a fault is told plainly and before any job starts."""
        self.check_fixes()
        for table in self.tables():
            self.table(table)
        for table in self.human_tables():
            self.human_table(table)
