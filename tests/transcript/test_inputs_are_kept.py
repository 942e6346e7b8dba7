"""`update` never writes an input, whatever the folders are called."""

import io
import os
import shutil
from contextlib import redirect_stderr
from pathlib import Path
from unittest.mock import patch

import pytest
from helpers import checker, write, write_case
from hypothesis import example, given, settings
from hypothesis import strategies as st
from skips import posix_only

from middleearth import transcript
from middleearth._harness.running import Run, Runner

pytestmark = pytest.mark.usefixtures("in_tmp")

SHOUT = ("--command", 'python -c "print(input().upper())"')


def texts():
    return {p.as_posix(): p.read_text().strip() for p in Path().rglob("*") if p.is_file()}


@pytest.mark.parametrize("folder", ["input_output", "sample_in_out", "expected", "check_output"])
@pytest.mark.parametrize("path", ["{}/*.in", "{}", "."])
def test_a_folders_name_does_not_make_an_input_its_own_answer(folder, path, capsys):
    write(Path(folder), {"1.in": "a"})
    assert checker("check", path.format(folder), *SHOUT) == (2, "")
    assert "1.in has no answer" in capsys.readouterr().err
    assert checker("update", path.format(folder), *SHOUT)[0] == 0
    assert texts() == {f"{folder}/1.in": "a", f"{folder}/1.out": "A"}


@pytest.mark.parametrize("folders", ["log_in log_out", "in out", "in in_out", "tests expected"])
def test_a_finished_case_is_not_the_answer_to_a_new_one(folders):
    new, finished = folders.split()
    files = {f"{new}/1.in": "a", f"{finished}/1.in": "b", f"{finished}/1.out": "B"}
    write(Path(), files)
    assert checker("update", new, *SHOUT)[0] == 0
    assert texts() == files | {f"{new}/1.out": "A"}
    assert checker("check", ".", *SHOUT) == (0, "2 passed, 0 failed\n")


def test_beside_a_folder_called_in_an_answer_may_have_its_inputs_name(capsys):
    write(Path(), {"in/1.in": "a", "out/1.in": "old"})
    assert checker("update", "out/1.in", *SHOUT) == (2, "")
    assert "out holds the answers to in; name that folder" in capsys.readouterr().err
    assert checker("update", "in", *SHOUT)[0] == 0
    assert texts() == {"in/1.in": "a", "out/1.in": "A"}
    assert checker("check", ".", *SHOUT) == (0, "1 passed, 0 failed\n")


@pytest.mark.parametrize(
    "target", ["new/1.in", "new/1.run", "old/1.in", "old/1.run", "old/2.in", "other/input1.txt"]
)
def test_the_guard_holds_however_files_were_paired(target):
    write(Path(), dict.fromkeys(["new/1.in", "old/1.in", "old/1.out", "old/2.in"], "a"))
    write(Path(), {"new/1.run": SHOUT[1], "old/1.run": "go", "other/input1.txt": "a"})
    before = texts()
    [case] = transcript.find_cases("new", need_outputs=False)
    [result] = transcript.update_cases([case._replace(output_files=[Path(target)])], timeout=60)
    assert (texts(), "is the input or the script of a case" in result.run.problem) == (before, True)


@posix_only
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_answer_that_is_a_link_to_an_input_is_named_and_the_others_go_on(link):
    for name in "ab":
        write_case(name, "print('new')", "typed", output=None)
    link("b.in", "a.out")
    status, report = checker("update", ".")
    assert (status, texts()["b.in"], texts()["b.out"]) == (1, "typed", "new")
    assert "a.out is the input or the script of a case" in " ".join(report.split())


FOR_INPUTS, FOR_ANSWERS = ["in", "input", "inputs"], ["out", "output", "expected", "ans", "answers"]
WORDS = st.sampled_from([*FOR_INPUTS, *FOR_ANSWERS, "log", "test"])
FOLDERS = st.lists(WORDS, min_size=1, max_size=3).map("_".join)
NAMES = st.sampled_from(["1", "2", "log", "log_in", "log_out", "output", "expected_1"])
# For each folder, the names of its inputs, and whether each has its answer yet.
CASES = st.dictionaries(NAMES, st.booleans(), min_size=1, max_size=3)
TREES = st.dictionaries(FOLDERS, CASES, min_size=1, max_size=4)
LAYOUTS = [("{}.in", "{}.out"), ("{}.in", "{}.ans"), ("{}.input", "{}.output")]


def is_in_with_out(tree):
    """There, the page says, files of one name are an input and its answer."""
    is_new = {folder for folder, cases in tree.items() if not any(cases.values())}
    for_answers = [folder for folder in is_new if set(folder.split("_")) <= set(FOR_ANSWERS)]
    return bool(is_new & set(FOR_INPUTS) and for_answers)


@settings(max_examples=150)
@given(
    tree=TREES.filter(lambda tree: not is_in_with_out(tree)),
    layout=st.sampled_from(LAYOUTS),
    named=st.sampled_from(["folders", "files", "from above", "from inside"]),
)
@example(tree={"in": {"1": True}, "out": {"1": False}}, layout=LAYOUTS[2], named="folders")
def test_no_input_is_changed_or_passed_over(tmp_path_factory, tree, layout, named):
    def on_all(action):
        """The worst status, and all that was printed."""
        paths = {"folders": tree, "files": inputs}.get(named, ["."])
        results = []
        for place in tree if named == "from inside" else ["."]:
            os.chdir(top / place)
            with redirect_stderr(io.StringIO()) as errors:
                status, output = checker(action, *paths, "--command", "shout")
            results.append((status, output + errors.getvalue()))
        os.chdir(top)
        return max(results)[0], "".join(output for _, output in results)

    top, inputs = tmp_path_factory.getbasetemp() / "tree", {}
    os.chdir(top.parent)
    shutil.rmtree(top, ignore_errors=True)
    for folder, cases in tree.items():
        for name, is_answered in cases.items():
            file, answer = (f"{folder}/{form.format(name)}" for form in layout)
            inputs[file] = file
            write(top, {file: file} | ({answer: file.upper()} if is_answered else {}))
    unanswered = sum(not done for cases in tree.values() for done in cases.values())

    with patch.object(Runner, "run", lambda _, __, typed, *___: Run(typed.upper(), status=0)):
        assert on_all("check")[1].count(" has no answer") == unanswered
        assert on_all("update")[0] == 0
        assert inputs.items() <= texts().items()
        status, output = on_all("check")
    passed = sum(int(line.split()[0]) for line in output.splitlines())
    assert (status, passed, len(texts())) == (0, len(inputs), 2 * len(inputs))
