import csv

import pandas as pd
import pytest
import rdata
from helpers import cli, cli_json, make

from regbench.corpora.folders import read_files
from regbench.corpora.formats.wsj_tables.reader import paper_split, read_rows, read_wsj_tables
from regbench.errors import InputError
from regbench.features.mentions import targets
from regbench.systems.blind import predict_blind

COLUMNS = ["ref_id", "refex", "gm", "anim", "old_new"]
ROWS = [  # not in the order of the text, with one id twice and one row that is only an id
    ["wsj_0001_2_a_1.b_0", "pronoun", "subj", "hu", "yes"],
    ["wsj_0001_1_a_1.b_0", "name", "subj", "hu", "no"],
    ["wsj_0001_1_a_1.b_0", "name", "subj", "hu", "no"],
    ["wsj_0001_1_7_5", "description", "obl", "org", "no"],
    ["wsj_0001_4_9_1", None, None, None, None],
    ["wsj_0001_4_8_3", "description", "subj", "date", "yes"],
    ["wsj_0001_4_7_9", "name", "dobj", "org", "yes"],
    ["wsj_0002_1_1_0", "name", "subj", "hu", "no"],
    ["wsj_0003_1_1_0", "name", "subj", "hu", "no"],
]


def write(folder, rows=ROWS, without=(), distances=8):
    table = pd.DataFrame(rows, columns=COLUMNS, dtype=object).drop(columns=list(without))
    rdata.write_rds(folder / "wsj_osu.rds", table)
    rdata.write_rds(folder / "wsj_isg.rds", pd.DataFrame({"dis_pr_nmrc": [7.0] * distances}))
    return read_files(folder)


def test_rows_become_slots_in_the_order_of_the_text(tmp_path):
    (document,) = read_wsj_tables(write(tmp_path), "train").documents
    described = [
        (m.sentence, m.gold.form, m.is_first, m.word_distance) for m in targets([document])
    ]
    assert described == [
        (0, "name", True, None),
        (0, "description", True, None),
        (1, "pronoun", False, 7),
        (3, "description", False, None),  # its antecedent is no slot
        (3, "name", False, 7),
    ]
    counts = cli_json("inspect", tmp_path)
    assert (counts["documents"], counts["references"], counts["skipped_row_without_form"]) == (
        3,
        7,
        1,
    )


def test_an_unknown_gender_forbids_no_pronoun_and_things_compete_with_things(tmp_path):
    documents = read_wsj_tables(write(tmp_path), "train").documents
    chosen = [(p.text, p.form) for p in predict_blind(make("rreg-s"), documents).values()]
    assert chosen == [("", form) for form in ("name", "name", "pronoun", "pronoun", "name")]


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ({"without": ["anim"]}, r"wsj_osu\.rds: has no column anim"),
        ({"distances": 5}, r"wsj_isg\.rds: has 5 rows, but .* has 8"),
        ({"rows": [["wsj_1", *ROWS[0][1:]], *ROWS[1:]]}, "row 1: 'wsj_1' cannot stand in ref_id"),
    ],
)
def test_a_faulty_table_is_refused(tmp_path, fault, message):
    with pytest.raises(InputError, match=message):
        read_wsj_tables(write(tmp_path, **fault))


@pytest.mark.parametrize("length", [0, 10, 120])
def test_a_damaged_file_is_refused(tmp_path, length):
    write(tmp_path)
    (tmp_path / "wsj_osu.rds").write_bytes((tmp_path / "wsj_osu.rds").read_bytes()[:length])
    assert "wsj_osu.rds: is damaged" in cli("inspect", tmp_path).stderr


def test_the_papers_split(data, checks):
    with (checks / "wsj/split.tsv").open() as file:
        expected = {row["document"]: row["split"] for row in csv.DictReader(file, delimiter="\t")}
    rows = read_rows(read_files(data / "wsj-tables.tar.xz"))
    assert paper_split(rows) == expected
    sizes = [sum(expected[row.document] == s for row in rows) for s in ("train", "dev", "test")]
    assert sizes == [20186, 2362, 2781]
