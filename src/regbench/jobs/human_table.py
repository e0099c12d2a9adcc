from pathlib import Path

from regbench.report.human import StudySection, human_table
from regbench.report.render import write_table


def run(name: str, sections: list[StudySection], md: Path, tex: Path, csv: Path) -> None:
    write_table(human_table(name, sections), md, tex, csv)
