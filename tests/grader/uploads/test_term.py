"""Whole terms, against a model of each site."""

import copy
import csv
import io
import os
import re
from collections import defaultdict
from contextlib import redirect_stderr
from functools import partial
from itertools import chain

import pytest
from helpers import failing_move, run_grader, write
from hypothesis import example, given, settings
from hypothesis import strategies as st
from site_models import IDS, MAXIMUM, Canvas, Moodle

pytestmark = pytest.mark.usefixtures("quick_grades")

SITES = {
    "Canvas": Canvas,
    "Moodle from the west, with no decimals": partial(Moodle, hours=-8, decimals=0),
    "Moodle from the east": partial(Moodle, hours=9),
    "Moodle in German": partial(Moodle, is_german=True),
}
COMMENTS = {
    "a link": lambda _: '<p>Read <a href="https://example.invalid">this</a>.</p>',
    "only a picture": lambda _: '<p><img src="board.png"></p>',
    "a line under the report": lambda old: f"{old}<p>Come to office hours.</p>",
    "a picture under the report": lambda old: f'{old}<p><img src="board.png"></p>',
}


class Term:
    """A teacher who follows the page's routine."""

    def __init__(self, folder, site):
        self.folder, self.site = folder, site
        self.percents, self.uploads, self.output = {}, [], ""
        self.points, self.waived = MAXIMUM, 0  # The weight of `wall`, if that rule is waived.
        self.uploaded = defaultdict(list)  # Each student's marks, in the order of the uploads.
        self.percents_then = defaultdict(list)  # How good the work was at each of those.

    def submit(self, id_, percent):
        write(self.folder / "all", {self.site.FILE.format(id_): f"# {percent}%"})
        self.percents[id_] = percent

    @property
    def scores(self):
        """Rounded to two decimals, with a half going up."""
        shares = {i: (100 - self.waived) * p + 100 * self.waived for i, p in self.percents.items()}
        return {i: f"{(self.points * share + 50) // 100 / 100:g}" for i, share in shares.items()}

    def is_worse(self, id_):
        """Whether the work is worse than at the last upload whose mark the site shows."""
        shown, marks = self.site.shown, self.uploaded[id_]
        same = [n for n, mark in enumerate(marks) if shown(mark) == shown(self.site.marks[id_])]
        return bool(same) and self.percents[id_] < self.percents_then[id_][same[-1]]

    def grade(self, *options):
        with redirect_stderr(io.StringIO()) as errors:
            status, output = run_grader(
                "class", self.folder / "all", "--out", self.folder / "marks", *options
            )
        self.output = errors.getvalue() + output
        return status

    def run(self, *options):
        """With a new export. If the run is refused, there is nothing to import."""
        worse = [id_ for id_ in self.percents if self.is_worse(id_)]
        self.site.wait()
        export = write(self.folder, {"export.csv": self.site.export()}) / "export.csv"
        os.utime(export, (self.site.now.timestamp(),) * 2)
        options += ("--drop-options", *["--waive=wall"] * bool(self.waived))
        options += (f"--points={self.points}",) * (self.points != MAXIMUM)
        options += ("--comments", Moodle.COMMENTS) if isinstance(self.site, Moodle) else ()
        self.was_refused = self.grade("--fill", export, "--column", self.site.column, *options) != 0
        if "close it and run again" in self.output:
            return
        if self.was_refused:
            assert "shows no mark for any student" in self.output
        last_line = self.output.splitlines()[-1]
        files = [f for f in sorted(self.folder.glob("marks/upload*")) if str(f) in last_line]
        self.uploads = [file.read_text("utf-8") for file in files]
        for row in (row for text in self.uploads for row in csv.DictReader(io.StringIO(text))):
            if (id_ := (row.get("ID") or row.get("Identifier", ""))[-2:]) and row[self.site.column]:
                self.uploaded[id_].append(row[self.site.column])
                self.percents_then[id_].append(self.percents[id_])
        assert self.lowered().isdisjoint(worse)
        self.site.wait()

    def import_all(self):
        for text in self.uploads:
            self.site.import_file(text)

    def lowered(self):
        """Those whose mark on the site the waiting files would lower."""
        site = copy.deepcopy(self.site)
        for text in self.uploads:
            site.import_file(text)
        marks = {id_: mark for id_, mark in self.site.marks.items() if mark not in ("", "EX")}
        return {id_ for id_, mark in marks.items() if float(site.marks[id_]) < float(mark)}

    def regrade(self, **percents):
        for name, percent in percents.items():
            self.submit({"ana": "31", "bo": "32"}[name], percent)
        self.run()
        self.import_all()


# With no decimals shown, 80% and 85% of 7 are both 6.
STUDENTS, PERCENTS = st.sampled_from(IDS), st.sampled_from([0, 35, 80, 85, 100])
RUN, IMPORT = ("run", "", ""), ("import", "", "")
RESCALE, WAIVE = ("rescale", "", ""), ("waive", "", "")
EVENTS = st.one_of(
    st.tuples(st.just("submit"), STUDENTS, PERCENTS).map(lambda event: [event]),
    st.tuples(st.just("submit"), STUDENTS, PERCENTS).map(lambda event: [event, RUN, IMPORT]),
    st.one_of(
        st.tuples(st.just("mark"), STUDENTS, st.sampled_from(["EX", "4", "1", "0", "5.6", "7"])),
        st.tuples(st.just("put back"), STUDENTS, st.integers(0, 3)),
        st.tuples(st.just("comment"), STUDENTS, st.sampled_from(list(COMMENTS))),
        st.tuples(st.sampled_from(["lock", "copy the score", "trial"]), STUDENTS, st.just("")),
    ).map(lambda event: [event]),
    st.sampled_from([[RUN], [IMPORT], [RESCALE, RUN, IMPORT], [WAIVE, RUN, IMPORT], [RESCALE]]),
    STUDENTS.map(lambda id_: [("submit", id_, 100), RUN, IMPORT, ("submit", id_, 0)]),  # A repair.
    st.integers(0, 9).map(lambda move: [("run", "", move)]),  # That move fails.
)


@pytest.mark.parametrize("kind", SITES)
@settings(max_examples=30)
@given(events=st.lists(EVENTS, min_size=8, max_size=20).map(chain.from_iterable).map(list))
@example(
    events=[
        *[RUN, IMPORT, ("submit", "31", 35), ("submit", "32", 0)],
        *[RUN, ("submit", "31", 80), RUN, IMPORT, ("submit", "31", 100)],
    ]
)
@example(events=[("trial", "", ""), ("copy the score", "31", ""), RUN, ("submit", "31", 0)])
@example(events=[RUN, IMPORT, ("submit", "31", 100), RUN, IMPORT, ("put back", "31", 0)])
@example(events=[RUN, IMPORT, ("submit", "31", 85), RUN])
@example(events=[RUN, ("submit", "32", 35)])
@example(events=[RUN, IMPORT, ("submit", "31", 35), RUN, IMPORT, RESCALE, RUN])
@example(events=[RUN, IMPORT, ("run", "", 2), ("submit", "31", 100), WAIVE])
def test_what_a_person_gave_lasts_and_everyone_else_gets_the_latest(tmp_path_factory, kind, events):
    site = SITES[kind]()
    term, is_moodle = Term(tmp_path_factory.mktemp("term"), site), kind != "Canvas"
    by_hand, comments, ever_by_hand = {}, {}, set()

    def give_up_marks_that_equal(uploads):
        for id_, mark in list(by_hand.items()):
            if site.shown(mark) in map(site.shown, term.uploaded[id_][uploads]):
                del by_hand[id_]

    for event, id_, value in [("submit", "31", 80), *events, RUN, IMPORT]:
        site.wait()
        if event == "submit":
            term.submit(id_, value)
        elif event in ("mark", "copy the score", "put back"):
            if event == "put back":
                value = (term.uploaded[id_] or ["1"])[value % (len(term.uploaded[id_]) or 1)]
            by_hand[id_] = value or term.scores.get(id_, "1")
            site.set(site.marks, id_, by_hand[id_])
            if not is_moodle and f",{id_}," in "".join(term.uploads):
                term.uploads = []  # No file can protect this mark, so the page says to run again.
        elif event == "comment":
            comments[id_] = COMMENTS[value](site.others[id_])
            site.set(site.others, id_, comments[id_])
        elif event == "lock" and is_moodle and not term.uploads:
            site.locked.add(id_)
            by_hand[id_], comments[id_] = site.marks[id_], site.others[id_]
        elif event == "trial":
            assert term.grade("--points", MAXIMUM) == 0
        elif event == "rescale":
            term.points = 3 if term.points == MAXIMUM else MAXIMUM
        elif event == "waive":
            term.waived = 5 - term.waived
        elif event == "run":
            give_up_marks_that_equal(slice(-1, None))
            for id_, mark in list(by_hand.items()):  # Nor can it tell these from its own.
                if (
                    site.shown(mark) == site.shown(score := term.scores.get(id_, ""))
                    and score in term.uploaded[id_]
                ):
                    del by_hand[id_]
            with failing_move(value):
                term.run()
        elif event == "import":
            term.import_all()
        ever_by_hand |= by_hand.keys()
        assert by_hand.items() <= site.marks.items()
        assert comments.items() <= site.others.items()

    if "--not-imported" in term.output:
        give_up_marks_that_equal(slice(None))
        term.run("--not-imported")
        term.import_all()
    assert by_hand.items() <= site.marks.items()
    assert comments.items() <= site.others.items()
    others = term.scores.keys() - ever_by_hand
    if kept := [id_ for id_ in others if term.is_worse(id_)]:
        for id_ in kept:  # Each is listed, with advice that works.
            assert re.search(rf"has fallen to \S+: A name \({id_}\).* \(To lower", term.output)
            site.set(site.marks, id_, "")
        give_up_marks_that_equal(slice(-1, None))
        term.run()
        if term.was_refused:  # No mark at all is left on the site.
            term.run("--not-imported")
        term.import_all()
    for id_ in others:
        assert site.marks[id_] == term.scores[id_]
        if is_moodle and id_ not in comments:
            assert site.others[id_].endswith(f"\nScore: {term.scores[id_]} of {term.points}</pre>")
    assert all(site.marks[id_] == "" for id_ in IDS if id_ not in {*term.scores, *ever_by_hand})


def test_a_regrade_that_was_not_imported_and_one_mark_by_hand_block_nobody(tmp_path):
    term = Term(tmp_path, site := Moodle())
    term.regrade(ana=80, bo=80)
    term.submit("31", 100)
    term.submit("32", 100)
    term.run()
    site.set(site.marks, "31", "7")
    term.regrade()
    assert (site.marks["32"], term.output.count("run again with --not-imported")) == ("5.6", 1)
    term.run("--not-imported")
    term.import_all()
    assert (site.marks["31"], site.marks["32"]) == ("7", "7")


@pytest.mark.parametrize("comment", [*COMMENTS, "a file from feedback/"])
def test_a_persons_comment_stays_through_two_regrades(tmp_path, comment):
    term = Term(tmp_path, site := Moodle())
    term.regrade(ana=80, bo=80)
    if comment in COMMENTS:
        text = COMMENTS[comment](site.others["31"])
    else:
        file = tmp_path / "marks/feedback/A_name_31_report.txt"
        file.write_text(file.read_text() + "See me.")
        text = file.read_text().split("\n\n", 1)[1]
    site.set(site.others, "31", text)
    for term.points, mark in ((7, "7"), (3, "3")):
        term.regrade(ana=100, bo=100)
        assert (site.marks["31"], site.marks["32"], site.others["31"]) == (mark, mark, text)
        assert term.output.endswith("upload-marks-only.csv: import both\n")
        is_named = '(It says "Score: 5.6 of 7".)' in term.output
        assert is_named == ("Score" in text)
    assert (tmp_path / "marks/earlier-2/upload-marks-only.csv").exists()
    term.regrade()
    assert not (tmp_path / "marks/upload-marks-only.csv").exists()
    assert term.output.endswith("There is nothing to import.\n")
    site.set(site.marks, "31", "")
    term.regrade()
    assert term.output.endswith(f"\nwrote {tmp_path / 'marks/upload-marks-only.csv'}\n")


def test_a_second_file_that_was_not_imported_freezes_no_mark(tmp_path):
    term = Term(tmp_path, site := Moodle())
    site.set(site.others, "31", "<p>Hello</p>")
    term.regrade(ana=80, bo=80)
    term.submit("31", 100)
    term.submit("32", 100)
    term.run()
    site.import_file(term.uploads[-1])
    assert (site.marks["31"], site.marks["32"]) == ("5.6", "7")
    term.run("--not-imported")
    term.import_all()
    assert site.marks["31"] == "7"


def test_the_report_is_not_flattened_after_a_mark_is_cleared(tmp_path):
    term = Term(tmp_path, site := Moodle())
    term.regrade(ana=80, bo=80)
    report = site.others["31"]
    site.set(site.marks, "31", "")
    term.regrade()
    assert (site.marks["31"], site.others["31"], report[:5]) == ("5.6", report, "<pre>")


def test_another_teacher_may_regrade_in_another_language(tmp_path):
    term = Term(tmp_path, site := Moodle())
    term.regrade(ana=80)
    site.is_german = True
    term.regrade(ana=100)
    assert (site.marks["31"], site.others["31"][-19:]) == ("7", "Score: 7 of 7</pre>")


def test_a_locked_grade_gets_no_report_and_is_listed(tmp_path):
    term = Term(tmp_path, site := Moodle())
    site.locked.add("31")
    term.regrade(ana=80, bo=80)
    assert (site.others["31"], site.marks["32"]) == ("", "5.6")
    assert "Left out, as the grade is locked or overridden: A name (31)\n" in term.output
