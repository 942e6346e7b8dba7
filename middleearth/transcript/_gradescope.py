"""Results in the form that Gradescope reads."""

import json
from pathlib import Path

from middleearth._harness.files import write_whole
from middleearth.transcript._checking import Result

VISIBILITIES = ("visible", "hidden", "after_due_date", "after_published")


def write_results(
    path: Path, results: list[Result], seconds: float, points: float | None, visibility: str
) -> None:
    """Write one test for each case. They share `points` equally, or get one point each."""
    each = 1 if points is None else points / len(results)
    one_folder = len({result.case.input_file.parent for result in results}) == 1
    tests = [
        {
            "name": Path(result.case.name).name if one_folder else result.case.name,
            "score": each if result.passed else 0,
            "max_score": each,
            "status": "passed" if result.passed else "failed",
            "output": result.report or result.case.about,
            "output_format": "text",
            "visibility": visibility,
        }
        for result in results
    ]
    text = json.dumps({"execution_time": round(seconds, 2), "tests": tests}, indent=2)
    write_whole(path, f"{text}\n".encode())
