"""`update` writes only answers, whatever the files and folders are called."""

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
from middleearth._harness.files import BACKUPS
from middleearth._harness.running import Run, Runner

pytestmark = pytest.mark.usefixtures("in_tmp")

SHOUT = ("--command", 'python -c "print(input().upper())"')


def texts():
    files = [path for path in Path().rglob("*") if path.is_file() and BACKUPS not in path.parts]
    return {path.as_posix(): path.read_text().strip() for path in files}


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
    assert texts() == before
    assert "is the input or the script of a case" in result.run.problem


@posix_only
@pytest.mark.parametrize("link", [os.symlink, os.link])
def test_an_answer_that_is_a_link_to_an_input_is_named_and_the_others_go_on(link):
    for name in "ab":
        write_case(name, "print('new')", "typed", output=None)
    link("b.in", "a.out")
    status, report = checker("update", ".")
    assert (status, texts()["b.in"], texts()["b.out"]) == (1, "typed", "new")
    assert "a.out is the input or the script of a case" in " ".join(report.split())


@pytest.mark.parametrize(
    "other", ["day2.py", "day2.java", "Day2.class", "day2.txt~", "day2.out.bak", "README.md"]
)
def test_another_file_among_the_answers_is_no_answer(other, capsys):
    files = {"inputs/day1.txt": "a", "inputs/day2.txt": "b", "inputs/README.txt": "Read me"}
    files |= {"answers/day1.txt": "A", f"answers/{other}": "B"}
    write(Path(), files)
    assert checker("check", "inputs", *SHOUT) == (2, "1 passed, 0 failed\n")
    assert capsys.readouterr().err.count("incomplete case") == 1
    assert checker("update", "inputs", *SHOUT)[0] == 0
    assert texts() == files | {"answers/day2.txt": "B"}


@pytest.mark.parametrize("name", ["README", "README.txt", "Readme.en.txt", "readme_input.txt"])
def test_a_readme_is_no_part_of_a_case(name):
    files = {"in/1.txt": "a", "out/1.txt": "A", f"in/{name}": "typed", f"out/{name}": "printed"}
    write(Path(), files)
    assert checker("update", ".", *SHOUT) == (0, "0 written, 1 unchanged, 0 failed\n")
    assert texts() == files


def test_a_case_may_still_be_called_readme():
    write_case("readme", "print('Hi')", output="Hi")
    assert checker("check", ".") == (0, "1 passed, 0 failed\n")


@pytest.mark.parametrize("target", ["a.py", "notes.md", "README", "README.txt", "folder.out"])
def test_the_guard_takes_only_an_answers_suffix_however_files_were_paired(target):
    write_case("a", "print('new')")
    write(Path(), dict.fromkeys(["notes.md", "README", "README.txt", "folder.out/x"], "mine"))
    before, [case] = texts(), transcript.find_cases("a")
    [result] = transcript.update_cases([case._replace(output_files=[Path(target)])], timeout=60)
    assert texts() == before
    assert "is not a plain file that is named" in result.run.problem


@posix_only
@pytest.mark.parametrize(
    ("link", "target"),
    [("out/1.txt", "../notes/1.txt"), ("out/1.txt", "../notes/new.txt"), ("out", "notes")],
)
def test_nothing_is_written_through_a_link(link, target):
    write(Path(), {"in/1.txt": "a", "in/2.txt": "b", "notes/1.txt": "mine", "notes/2.txt": "B"})
    write(Path(), {} if link == "out" else {"out/2.txt": "B"})
    os.symlink(target, link)
    before = texts()
    status, report = checker("update", "in", *SHOUT)
    assert status == 1
    assert texts() == before
    assert f"{link} is a link" in " ".join(report.split())
    assert report.endswith("0 written, 1 unchanged, 1 failed\n")


@posix_only
def test_a_link_to_the_folder_of_the_cases_may_be_named():
    write(Path(), {"real/1.in": "a"})
    os.symlink("real", "cases")
    assert (checker("update", "cases", *SHOUT)[0], texts()["real/1.out"]) == (0, "A")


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


STEMS = st.sampled_from(["1", "2", "day1", "input1", "output1", "log_in", "README", "notes"])
PLACES = st.sampled_from(["in", "out", "answers", "lab_input", "lab_output", "tests"])
SUFFIXES = st.sampled_from([".in", ".txt", ".txt", ".out", ".ans", "", ".py", ".md", ".c"])
PATHS = st.builds("{}/{}{}".format, PLACES, STEMS, SUFFIXES)


@posix_only
@settings(max_examples=150)
@given(
    files=st.sets(PATHS, min_size=8, max_size=30),
    links=st.sets(PATHS, max_size=6),
    later=st.lists(st.tuples(st.none() | PATHS, st.sampled_from(["", "\n", "a", "b"])), max_size=3),
)
@example(files={"in/1.txt", "in/2.txt", "out/1.txt", "out/2.py"}, links=set(), later=[])
@example(files={"in/1.txt", "in/README.txt", "out/README.md"}, links={"out/1.txt"}, later=[])
@example(files={"tests/1.in", "tests/1.ans"}, links=set(), later=[("tests/1", "a")] * 2)
def test_only_answers_change_and_no_bytes_are_ever_lost(tmp_path_factory, files, links, later):
    """After the first update come more, or recordings of a named case, that print something."""

    def all_bytes():
        return {path.read_bytes() for path in Path().rglob("*") if path.is_file()}

    top = tmp_path_factory.getbasetemp() / "clutter"
    os.chdir(top.parent)
    shutil.rmtree(top, ignore_errors=True)
    os.chdir(write(top, {name: name for name in files}))
    for number, link in enumerate(sorted(links - files)):
        write(top, {link: "", f".kept/{number}.txt": "mine"})
        Path(link).unlink()
        Path(link).symlink_to(f"../.kept/{number}.txt")
    before, ever = texts(), all_bytes()
    shout = patch.object(Runner, "run", lambda _, __, typed, *___: Run(typed.upper(), status=0))
    with shout, redirect_stderr(io.StringIO()):
        checker("update", ".", "--command", "shout")
    after = texts()
    assert all(Path(link).is_symlink() for link in links - files)
    for name in [name for name in before if after[name] != before[name]]:
        assert name in files and Path(name).name not in ("README", "README.txt")
        assert Path(name).suffix not in (".py", ".md", ".c")
        words = {*name.replace("/", ".").replace("_", ".").replace("1", "").split(".")}
        assert words & {"out", "output", "ans", "answers"}
        assert name.upper() not in after.values()  # So it was not also typed as an input.

    for name, printed in later:
        ever |= all_bytes()
        run = Run(printed, status=0)
        with (
            patch.object(Runner, "run", return_value=run),
            patch("middleearth.transcript._recording._play", return_value=(b"typed", run)),
            redirect_stderr(io.StringIO()),
        ):
            checker(*(["record", "--force", name, "go"] if name else ["update", ".", *SHOUT]))
    assert ever <= all_bytes()
