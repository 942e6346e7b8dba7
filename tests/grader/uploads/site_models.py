"""Models of what each site exports, and of what it does with an upload. The names are invented."""

import csv
import html
import io
import re
from datetime import datetime, timedelta, timezone
from decimal import ROUND_HALF_UP, Decimal

IDS = ("31", "32", "33")
MAXIMUM = 7


def as_csv(rows):
    csv.writer(table := io.StringIO()).writerows(rows)
    return table.getvalue()


class Canvas:
    """It writes every cell that differs from the live one, even a blank, and checks no date."""

    FILE = "student_{}_999_troll_game.py"
    column = "Troll (8)"
    decimals = 2

    def __init__(self):
        self.marks = dict.fromkeys(IDS, "")
        self.others = dict.fromkeys(IDS, "")  # Another assignment's marks, or Moodle's comments.
        self.modified = {}
        self.locked = set()
        self.now = datetime(2100, 1, 1, tzinfo=timezone.utc)  # After every real file's time.

    def wait(self):
        self.now += timedelta(minutes=5)

    def set(self, cells, id_, value):
        cells[id_] = value
        self.modified[id_] = self.now

    def shown(self, mark):
        if not re.fullmatch(r"[\d.]+", mark):
            return mark
        return str(Decimal(mark).quantize(Decimal(10) ** -self.decimals, ROUND_HALF_UP))

    def export(self):
        rows = [["A name", id_, "A", self.shown(self.marks[id_]), self.others[id_]] for id_ in IDS]
        header = ["Student", "ID", "Section", self.column, "Quiz (7)"]
        return as_csv([header, ["Points Possible", "", "", MAXIMUM, 9], *rows])

    def import_file(self, text):
        for row in csv.DictReader(io.StringIO(text)):
            self.import_row(row)

    def import_row(self, row):
        assert {"Student", "ID", "Section"} <= row.keys()
        for cells, column in ((self.marks, self.column), (self.others, "Quiz (7)")):
            if row["ID"] and column in row:
                self.set(cells, row["ID"], row[column])


class Moodle(Canvas):
    """As Moodle 4.5 behaves, for a teacher who is `hours` east of the site."""

    FILE = "A name_{}_assignsubmission_file/troll_game.py"
    COMMENTS = "Feedback comments"

    def __init__(self, hours=0, is_german=False, decimals=2):
        super().__init__()
        self.hours, self.is_german, self.decimals = hours, is_german, decimals

    @property
    def column(self):
        return "Bewertung" if self.is_german else "Grade"

    @property
    def date_column(self):
        return "Zuletzt ge\xe4ndert (Bewertung)" if self.is_german else "Last modified (grade)"

    def export(self):
        header = ["Identifier", "Full name", "Status", self.column, "Maximum grade"]
        header += ["Grade can be changed", "Last modified (submission)", self.date_column]
        return as_csv([[*header, self.COMMENTS], *map(self.exported_row, IDS)])

    def exported_row(self, id_):
        numbers = [self.shown(self.marks[id_]), self.shown(str(MAXIMUM))]
        numbers = [text.replace(".", ",") if self.is_german else text for text in numbers]
        date = "-"
        if id_ in self.modified:
            local = self.modified[id_] + timedelta(hours=self.hours)
            date = f"{local:%d. Januar %Y, %H:%M}" if self.is_german else f"{local:%d %B %Y, %H:%M}"
        comment = re.sub(r"<.*?>", "", re.sub(r"</p>|\n|\r", "   ", self.others[id_]))
        comment = html.unescape(comment.replace("&#x27;", "&amp;#x27;"))
        changeable = "No" if id_ in self.locked else "Yes"
        status = "Submitted for grading -  - "
        return [f"Participant {id_}", "A name", status, *numbers, changeable, "-", date, comment]

    def import_row(self, row):
        id_, mark = row["Identifier"].split()[1], row[self.column]
        if id_ in self.modified and self.modified[id_] > read_date(row[self.date_column]):
            return
        if mark and id_ not in self.locked and Decimal(mark) <= MAXIMUM:
            self.set(self.marks, id_, mark)
        if row.get(self.COMMENTS, self.others[id_]) != self.others[id_]:
            self.set(self.others, id_, row[self.COMMENTS])


def read_date(text):
    """A minute after that time. A date is read as English, and in the site's zone by default."""
    for form, zone in (("%Y-%m-%d %H:%M:%S %z", ""), ("%d %B %Y, %H:%M%z", "+0000")):
        try:
            return datetime.strptime(text + zone, form) + timedelta(minutes=1)
        except ValueError:
            pass
    return datetime.fromtimestamp(0, timezone.utc)
