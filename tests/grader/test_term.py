"""Generated terms, against a model of each site's importer. Every name here is invented."""

import csv
import io
import re

import pytest
from helpers import run_grader
from hypothesis import example, given
from hypothesis import strategies as st
from mistakes import write

IDS = ("31", "32", "33")


def as_csv(rows):
    csv.writer(table := io.StringIO()).writerows(rows)
    return table.getvalue()


class Canvas:
    """It writes every cell that differs from the live one, even a blank, and checks no date."""

    FILE = "student_{}_999_troll_game.py"
    MARK, OTHER = "Troll (8)", "Quiz (7)"

    def __init__(self):
        self.live = {id_: {self.MARK: "", self.OTHER: ""} for id_ in IDS}
        self.skipped = set()

    def set(self, id_, column, value):
        is_number = column == self.MARK and re.fullmatch(r"[\d.]+", value)
        self.live[id_][column] = f"{float(value):.2f}" if is_number else value

    def export(self):
        rows = [
            ["Student", "ID", "Section", self.MARK, self.OTHER],
            ["Points Possible", "", "", 7, 9],
        ]
        return as_csv(rows + [["A name", id_, "A", *self.live[id_].values()] for id_ in IDS])

    def import_row(self, row):
        assert {"Student", "ID", "Section"} <= row.keys()
        for column in row.keys() & {self.MARK, self.OTHER} if row["ID"] else ():
            self.set(row["ID"], column, row[column])


class Moodle(Canvas):
    """It skips a grade that is too high, or older than the live one; but it writes any comment."""

    FILE = "A name_{}_assignsubmission_file/troll_game.py"
    MARK, OTHER = "Grade", "Feedback comments"

    def __init__(self):
        super().__init__()
        self.modified = dict.fromkeys(IDS, 0)

    def set(self, id_, column, value):
        super().set(id_, column, value)
        self.modified[id_] += 1

    def export(self):
        header = "Identifier,Full name,Grade,Maximum grade,Last modified (grade),Feedback comments"
        rows = [
            [f"Participant {id_}", "A name", row[self.MARK], 7, self.modified[id_], row[self.OTHER]]
            for id_, row in self.live.items()
        ]
        return as_csv([header.split(","), *rows])

    def import_row(self, row):
        id_ = row["Identifier"].split()[1]
        if int(row["Last modified (grade)"]) == self.modified[id_] and float(row["Grade"]) <= 7:
            self.set(id_, self.MARK, row["Grade"])
        else:
            self.skipped.add(id_)
        if self.OTHER in row:
            self.set(id_, self.OTHER, row[self.OTHER])


STUDENTS = st.sampled_from(IDS)
EVENTS = st.one_of(
    st.tuples(st.just("submit"), STUDENTS, st.sampled_from([0, 33, 80, 100])),
    st.tuples(st.just("mark"), STUDENTS, st.sampled_from(["EX", "6.5", "1"])),
    st.tuples(st.just("other"), STUDENTS, st.sampled_from(["3", "9"])),
    st.sampled_from([("run", "", ""), ("import", "", "")]),
)


@pytest.mark.usefixtures("quick_grades")
@pytest.mark.parametrize("kind", [Canvas, Moodle])
@given(events=st.lists(EVENTS, min_size=8, max_size=30))
@example(
    events=[
        *[("run", "", ""), ("import", "", ""), ("submit", "31", 33), ("submit", "32", 0)],
        *[("run", "", ""), ("submit", "31", 80), ("run", "", ""), ("import", "", "")],
        ("submit", "31", 100),
    ]
)
def test_marks_by_hand_last_and_everyone_else_gets_the_latest(tmp_path_factory, kind, events):
    folder, site = tmp_path_factory.mktemp("term"), kind()
    latest, by_hand, others, upload = {}, {}, dict.fromkeys(IDS, ""), ""
    for event, id_, value in [("submit", "31", 80), *events, ("run", "", ""), ("import", "", "")]:
        if event == "submit":
            write(folder / "all", {site.FILE.format(id_): f"# {value}%"})
            latest[id_] = f"{7 * value / 100:.2f}"
        elif event == "mark":
            site.set(id_, site.MARK, value)
            by_hand[id_] = site.live[id_][site.MARK]
            if kind is Canvas and f",{id_}," in upload:
                upload = ""  # No file can protect this mark, so the page says to run again.
        elif event == "other":
            site.set(id_, site.OTHER, value)
            others[id_] = value
        elif event == "run":
            write(folder, {"export.csv": site.export()})
            options = ("--out", folder / "marks", "--fill", folder / "export.csv")
            status, output = run_grader("class", folder / "all", *options, "--column", site.MARK)
            assert status == 0
            upload = (folder / "marks/upload.csv").read_text()
        else:
            for row in csv.DictReader(io.StringIO(upload)):
                site.import_row(row)
        assert {id_: site.live[id_][site.MARK] for id_ in by_hand} == by_hand
        assert {id_: site.live[id_][site.OTHER] for id_ in IDS} == others
    marks = {id_: site.live[id_][site.MARK] for id_ in IDS}
    for id_ in site.skipped - by_hand.keys():
        # A person changed this row before the import, so the grader may be unsure whose mark it is.
        if f"Kept {marks[id_]}," in output:
            latest[id_] = marks[id_]
    assert marks == dict.fromkeys(IDS, "") | latest | by_hand
