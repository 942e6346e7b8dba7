"""Other people's test sets, as they come; and the checker as a library."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from helpers import ROOT, checker, examples_in, run, run_autograder, unpack_autograder, write_case
from skips import like_gradescope, needs_java, posix_only

from middleearth import transcript
from middleearth._harness.running import Runner
from middleearth.transcript._backup import Backup
from middleearth.transcript._cases import collect_cases
from middleearth.transcript._checking import update_each

pytestmark = pytest.mark.usefixtures("in_tmp")

SHOUT = 'python -c "print(input().upper())"'


def write(**files):
    for name, text in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("secret/01.in", "secret/01.ans"),
        ("A.IN", "a.Ans"),
        ("a.in", "a.expected"),
        ("test.1.in", "test.1.expect"),
        ("T1.IN", "T1.OUT"),
        ("input7.txt", "output7.txt"),
        ("Input_07.txt", "OUTPUT_07.TXT"),
        ("t1/input.txt", "t1/EXPECTED.TXT"),
        ("test1_in.txt", "test1_out.txt"),
        ("case-a-input.txt", "case-a-expected.txt"),
        ("a.input", "a.output"),
        ("test.1.input", "test.1.expected"),
        ("a.input", "a.ans"),
        ("a.input.txt", "a.output.txt"),
        ("input3", "answer3"),
        ("input1.txt", "expected_output1.txt"),
    ],
)
def test_a_layout_works_as_it_is(typed, answer):
    write(**{typed: "hi", answer: "HI"})
    for path in (".", typed, answer):
        assert checker("check", path, "--command", SHOUT) == (0, "1 passed, 0 failed\n")
    write(**{answer: "HO"})
    assert checker("check", ".", "--command", SHOUT)[0] == 1


def test_an_input_without_its_answer_is_not_passed_over(capsys):
    write(**{"input1.txt": "", "output1.txt": "", "input2.txt": ""})
    assert checker("check", ".", "--command", SHOUT)[0] == 2
    assert "output2.txt is missing" in capsys.readouterr().err


def test_a_programs_data_is_no_case():
    write(**{"a.in": "hi", "a.out": "HI", "data/input.txt": "a map"})
    assert checker("check", ".", "--command", SHOUT) == (0, "1 passed, 0 failed\n")


def test_cases_come_in_natural_order():
    names = ["g2/t2", "g2/t10", "g10/t1"]
    write(**{f"{name}.{end}": "" for name in names for end in ("in", "out")})
    assert [case.name for case in transcript.find_cases(["."], ["go"])] == names


def test_a_pattern_is_expanded_and_its_folder_is_listed_once(monkeypatch):
    write(**{f"{number}.{end}": "" for number in range(50) for end in ("in", "out")})
    listed, iterdir = [], Path.iterdir
    monkeypatch.setattr(Path, "iterdir", lambda path: listed.append(path) or iterdir(path))
    assert (len(transcript.find_cases(["*.in"], ["go"])), len(listed)) == (50, 1)


@pytest.mark.parametrize("files", [{"a.actual.out": ""}, {"a.v2.out": "", "a.run": "go"}])
def test_a_stray_output_is_no_right_answer(files, capsys):
    write(**{"a.in": "hi", "a.out": "HI"}, **files)
    assert checker("check", ".", "--command", SHOUT) == (2, "")
    assert "would count as a right answer" in capsys.readouterr().err


def test_a_second_answer_to_a_bare_pair_counts_and_is_named(capsys):
    write(**{"a.in": "hi", "a.out": "HO", "a.other.out": "HI"})
    assert checker("check", ".", "--command", SHOUT)[0] == 0
    assert "a.other.out counts as a right answer" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("script", "args", "omitted"),
    [
        ("python -u -m game -s 3 --fair", "-s 3 --fair", ""),
        ("uv run python3.12 -m game --seed 3", "--seed 3", ""),
        ("java -cp out -Xmx1g Main -s 3", "-s 3", ""),
        ("./game -s 3", "-s 3", ""),
        ("py game.py easy --seed 3", "--seed 3", "omits easy"),
    ],
)
def test_args_drops_nothing_in_silence(script, args, omitted):
    write(**{"a.in": "", "a.out": "", "a.run": script})
    [case] = transcript.find_cases(["."], ["go", "{args}"])
    assert case.command == ["go", *args.split()]
    assert [warning[-10:] for warning in case.warnings] == ([omitted] if omitted else [])


@pytest.mark.parametrize(
    ("printed", "status"),
    [("Choice:You have 1 2", 0), (" Choice:\tYou  have 1 2 ", 0), ("Choice: You have 12", 1)],
)
def test_ignoring_spaces(printed, status):
    write_case("a", f"print({printed!r})", output="Choice: You have 1 2\n")
    assert checker("check", ".", "--ignore", "spaces")[0] == status


@pytest.mark.parametrize("python", ["py", "py -3", "python3"])
def test_python_is_this_one_and_speaks_utf_8(python, monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "cp1252")
    write(**{"a.in": "\u732b\xe9", "a.out": "2 \u732b\xc9"})
    command = f'{python} -c "word = input(); print(len(word), word.upper())"'
    assert checker("check", ".", "--command", command)[0] == 0


@needs_java
def test_java_speaks_utf_8_in_any_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    main = "System.out.println(new java.util.Scanner(System.in).next().toUpperCase());"
    write(**{"a.in": "caf\xe9", "a.out": "CAF\xc9"})
    write(**{"A.java": f"class A {{ public static void main(String[] a) {{ {main} }} }}"})
    assert checker("check", ".", "--build", "javac A.java", "--command", "java A")[0] == 0


def test_results_are_data_and_nothing_is_printed(capsys):
    write_case("a", "print(input()); print(input())", "one\ntwo\n", "one\n2\n")
    write_case("b", "")
    bad, good = transcript.check_cases(transcript.find_cases(["."]), timeout=60)
    assert not bad.passed
    assert good.passed
    assert bad.run.stdout == "one\ntwo\n"
    assert bad.run.status == 0
    assert (bad.difference.actual_line, bad.typed_line.text) == (2, "two")
    assert "follows typed line 2" in transcript.describe(bad)
    assert capsys.readouterr() == ("", "")


def test_no_case_is_dropped_from_a_long_run(monkeypatch):
    monkeypatch.setattr("middleearth.transcript._checking.check_case", lambda _, case, **__: case)
    assert list(transcript.check_cases(range(1000), jobs=3)) == list(range(1000))


@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("input/input00.txt", "output/output00.txt"),
        ("in/1.in", "out/1.out"),
        ("set/In/test 1.txt", "set/Out/test 1.txt"),
        ("inputs/a", "expected/a.ans"),
        ("in/input1.txt", "out/1.expect"),
        ("testcases/input1.txt", "outputs/output1.txt"),
        ("cases/a.input", "expected_outputs/a.output"),
        ("tests/1.in", "answers/1.ans"),
        ("test_inputs/1.txt", "test_outputs/1.txt"),
    ],
)
def test_answers_may_be_in_a_folder_beside_the_inputs(typed, answer):
    write(**{typed: "a", answer: "A"})
    for path in (".", typed, Path(typed).parent):
        assert checker("check", path, "--command", SHOUT) == (0, "1 passed, 0 failed\n")
    assert checker("check", ".", "--command", "python -c pass")[0] == 1


@pytest.mark.parametrize(
    "others",
    [["my_output/output1.txt"], ["outputs/output1.txt", "hidden/input1.txt"]],
    ids=["somebody's attempt", "two folders ask for it"],
)
def test_a_folder_of_answers_is_not_guessed(others):
    write(**{"testcases/input1.txt": "a"}, **dict.fromkeys(others, "A"))
    assert checker("check", "testcases", "--command", SHOUT) == (2, "")


def test_a_folder_with_its_own_answers_ignores_one_beside_it():
    write(**{"tests/1.in": "a", "tests/1.out": "A", "output/1.out": "wrong"})
    assert checker("check", "tests", "--command", SHOUT) == (0, "1 passed, 0 failed\n")


@pytest.mark.parametrize(
    ("names", "written"),
    [
        ("a.input", "a.output"),
        ("t/input1.txt t/input2.txt t/README.txt outputs/output1.txt", "outputs/output2.txt"),
    ],
)
def test_update_names_a_new_answer_like_its_input(names, written):
    write(**dict.fromkeys(names.split(), "A"))
    assert checker("update", ".", "--command", SHOUT)[1].startswith(f"wrote {written}\n1 written")


SIBLINGS = {"input/input00.txt": "a", "input/input01.txt": "b", "output/output00.txt": "A"}


@pytest.mark.parametrize("path", [".", "input"])
def test_update_keeps_one_answer_for_each_input_in_the_answers_folder(path):
    write(**SIBLINGS)
    assert checker("update", path, "--command", SHOUT)[1] == (
        "wrote output/output01.txt\n1 written, 1 unchanged, 0 failed\n"
    )
    assert sorted(os.listdir("input")) == ["input00.txt", "input01.txt"]


def test_an_input_with_no_answer_is_named_and_the_others_run(capsys):
    write(**SIBLINGS, **{"output/output07.txt": ""})
    assert checker("check", ".", "--command", SHOUT, "--points", 5) == (2, "1 passed, 0 failed\n")
    errors = capsys.readouterr().err
    assert "input01.txt has no answer" in errors
    assert "output07.txt has no input" in errors


def test_an_answer_left_beside_the_input_does_not_pass_a_wrong_program(capsys):
    write(**{"in/1.in": "a", "in/1.out": "a", "out/1.out": "A"})
    status, output = checker("check", ".", "--command", 'python -c "print(input())"')
    assert status == 2
    assert output.endswith("0 passed, 1 failed\n")
    assert "1.out is a second answer" in capsys.readouterr().err


def test_an_unrelated_out_folder_changes_nothing():
    write(**{"in/1.in": "a", "in/1.out": "A", "out/Main.class": ""})
    assert checker("check", ".", "--command", SHOUT) == (0, "1 passed, 0 failed\n")


@like_gradescope
def test_the_zip_carries_both_folders_and_the_tolerance(tmp_path):
    write(**{"set/in/1.txt": "", "set/out/1.txt": "0.333"})
    assert checker("zip", "set", "--command", "python -c print(1/3)", "--tolerance", 0.001)[0] == 0
    submission = unpack_autograder("autograder.zip", tmp_path / "autograder")
    assert "--budget=480" in (submission.parent / "run_autograder").read_text()
    assert run_autograder(submission.parent)["score"] == 1


@needs_java
@posix_only
def test_java_uses_utf_8_when_built_and_started_by_scripts_in_the_c_locale(monkeypatch):
    monkeypatch.setenv("LC_ALL", "C")
    body = 'System.out.println("\xe9" + new java.util.Scanner(System.in).next().toUpperCase());'
    write(**{"a.in": "\xfc\nb", "a.out": "\xe9\xdc\n\xe9B"})
    write(**{"M.java": f"class M {{ public static void main(String[] a) {{ {body * 2} }} }}"})
    options = ("--build", "javac M.java", "--command", "sh -c 'java M'")
    report = checker("check", "a", *options)[1]
    assert "The first difference, in line 2" in report  # The first line is right.
    assert "new Scanner for each line" in " ".join(report.split())
    assert "Picked up" not in report


def pairs_in(path="."):
    cases = transcript.find_cases([path], ["go"], need_outputs=False)
    return {case.input_file.name: case.output_files[0].name for case in cases}


@pytest.mark.parametrize(
    "pairs",
    [
        {"log_in.txt": "log_in.txt", "log_out.txt": "log_out.txt"},
        {"t-1.in": "t-1.out", "t_1.in": "t_1.out"},
        {"input_t-1.txt": "output_t-1.txt", "input_t_1.txt": "output_t_1.txt"},
        {"1.txt": "1.txt", "input1.txt": "output1.txt"},
        {"test 1_in.txt": "test1_out.txt"},
    ],
)
def test_the_name_that_is_most_alike_wins(pairs):
    write(**{f"in/{name}": "" for name in pairs}, **{f"out/{name}": "" for name in pairs.values()})
    assert pairs_in() == pairs


def test_an_input_does_not_borrow_anothers_answer():
    write(**{"in/t-1.in": "a", "in/t_1.in": "b", "out/t_1.out": "B"})
    assert checker("update", ".", "--command", SHOUT)[1].startswith("wrote out/t-1.out\n1 written")
    assert [Path(f"out/t{sign}1.out").read_text().strip() for sign in "-_"] == ["A", "B"]


def test_names_that_differ_only_in_letter_case_are_two_cases():
    write(**{"T1.in": "", "t1.in": "", "t1.out": ""})
    if len(os.listdir()) < 3:
        pytest.skip("this file system ignores letter case")
    assert pairs_in() == {"T1.in": "T1.out", "t1.in": "t1.out"}


@pytest.mark.parametrize(
    "names",
    [
        "in/t-1.in in/t_1.in out/t1.out",
        "in/1.in out/1.ans out/1.out",
        "a_in.txt a_input.txt a_out.txt",
    ],
)
@pytest.mark.parametrize("action", ["check", "update"])
def test_a_real_tie_is_refused_by_name(names, action, capsys):
    write(**dict.fromkeys(names.split(), "x"))
    assert checker(action, ".", "--command", SHOUT) == (2, "")
    errors = capsys.readouterr().err
    assert errors.count("cannot tell whether") == 1
    assert all(
        str(Path(name)) in errors and Path(name).read_text() == "x" for name in names.split()
    )


def test_a_file_that_only_ends_in_the_word_in_is_data():
    write(**{"input1.txt": "", "output1.txt": "", "sign_in.txt": "", "main.txt": ""})
    assert pairs_in() == {"input1.txt": "output1.txt"}


def test_update_writes_an_answer_only_when_it_can_name_it():
    for name in "abc":
        write_case(name, "print('new')", output="old")
    results = update_each(Runner(60), transcript.find_cases(["."]), 3, Backup())
    assert next(results).written == Path("a.out")
    results.close()
    assert [Path(f"{name}.out").read_text() for name in "abc"] == ["new\n", "old", "old"]


@pytest.mark.parametrize("printed", [b"\0hello", b"h\0ello", b"\0\0hello"])
def test_output_with_an_early_nul_is_still_text(printed):
    write_case("a", f"import os; os.write(1, {printed!r})")
    [result] = transcript.check_cases(transcript.find_cases(["."]), timeout=60)
    assert result.run.stdout == printed.decode()


@pytest.mark.parametrize("encoding", ["utf-16", "utf-16-le", "utf-32"])
def test_output_may_be_wide(encoding):
    write_case("a", f"import os; os.write(1, 'hi'.encode({encoding!r}))", output="hi")
    assert checker("check", ".")[0] == 0


def test_quotes_in_a_build_survive():
    write(**{"a.in": "", "a.out": ".;lib/x y.jar", "save.py": "import sys; print(sys.argv[1])"})
    build = f'"{sys.executable}" save.py ".;lib/x y.jar" > saved.txt'
    show = """python -c "print(open('saved.txt').read(), end='')" """
    assert checker("check", "a", "--build", build, "--command", show)[0] == 0


def test_cases_with_no_common_folder_are_named_by_their_whole_paths(monkeypatch):
    def on_two_drives(paths):
        raise ValueError("Paths don't have the same drive")

    write(**{"a.in": "hi", "a.out": "HI"})
    monkeypatch.setattr("os.path.commonpath", on_two_drives)
    assert checker("check", ".", "--command", SHOUT, "--gradescope", "results.json")[0] == 0
    assert checker("zip", ".", "--command", SHOUT)[0] == 0
    assert f'{Path.cwd().name}/a"' in Path("results.json").read_text()


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_record_gives_an_accented_letter_to_the_program_as_utf_8(encoding):
    program = ["python", "-c", "print(input().upper())"]
    done = run("transcript", "record", "a", "--", *program, typed="caf\xe9\n".encode(encoding))
    assert (done.returncode, Path("a.out").read_text(encoding="utf-8")) == (0, "CAF\xc9\n")


@pytest.mark.parametrize("suffix", ["ans", "expected", "expect"])
def test_an_output_that_was_left_beside_the_answer_passes_no_wrong_program(suffix):
    write(**{"a.in": "hi", f"a.{suffix}": "HI", "a.out": "hi"})
    assert checker("check", ".", "--command", 'python -c "print(input())"')[0] == 1
    assert checker("check", ".", "--command", SHOUT)[0] == 0


def test_an_expect_file_with_no_input_is_an_answer_only_among_others(capsys):
    write(**{"a.in": "hi", "a.out": "HI", "login.expect": "spawn ssh"})
    assert checker("check", ".", "--command", SHOUT)[0] == 0
    Path("a.out").rename("a.expect")
    assert checker("check", ".", "--command", SHOUT) == (2, "1 passed, 0 failed\n")
    assert "has no login.in" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("action", "file"), [("check", "b.in"), ("check", "b.out"), ("update", "b.in")]
)
@pytest.mark.parametrize("fault", ["binary", "denied"])
def test_a_case_that_cannot_be_read_stops_no_other(action, file, fault, monkeypatch, capsys):
    def refuse(path, *arguments):  # Root may read any file, whatever its mode.
        if path.name == file:
            raise PermissionError(13, "denied", str(path))
        return real_open(path, *arguments)

    write(**{f"{name}.{end}": "A" for name in "abc" for end in ("in", "out")})
    write(**{file: "abc\0\0\0"})
    if fault == "denied":
        real_open = Path.open
        monkeypatch.setattr(Path, "open", refuse)
    status, output = checker(action, ".", "--command", SHOUT)
    assert status == 2
    assert "2 passed" in output or "2 unchanged" in output
    assert file in capsys.readouterr().err


def test_a_named_case_with_a_problem_stops_no_other():
    write(**{"a.in": "hi", "a.out": "HI", "b.out": ""})
    assert checker("check", "*.out", "--command", SHOUT) == (2, "1 passed, 0 failed\n")


@pytest.mark.parametrize("path", ["cases", Path("cases"), ("cases",)])
def test_find_cases_takes_one_path_or_several(path):
    write(**{"cases/a.in": "", "cases/a.out": ""})
    assert [case.name for case in transcript.find_cases(path, ["go"])] == ["cases/a"]


def test_update_cases_writes_before_anyone_iterates():
    write_case("a", "print('new')", output="old")
    results = transcript.update_cases(transcript.find_cases("."), timeout=60)
    assert Path("a.out").read_text() == "new\n"
    assert next(results).written == Path("a.out")


def test_the_pages_pytest_example_passes_and_fails_case_by_case():
    Path("sample_runs/troll").mkdir(parents=True)
    for suffix in (".run", ".in", ".out"):
        for name in ("good", "bad"):
            source = ROOT / f"sample_runs/troll/handout-win{suffix}"
            shutil.copy(source, f"sample_runs/troll/{name}{suffix}")
    example = examples_in("transcript")[1].replace("[case]", "[case], timeout=60")
    write(**{"sample_runs/troll/bad.out": "Hello", "test_example.py": example})
    done = subprocess.run([sys.executable, "-m", "pytest"], capture_output=True, text=True)
    assert "1 failed, 1 passed" in done.stdout
    assert "test_transcript[sample_runs/troll/bad]" in done.stdout
    assert "expected 'Hello'" in done.stdout


@pytest.mark.parametrize(
    "odd", ["output_format.in", "expected.in", "output_format.txt", "sign_in.txt", "log_out.txt"]
)
@pytest.mark.parametrize("is_in_both", [True, False])
@pytest.mark.parametrize(
    ("typed", "answer"),
    [
        ("in/1.in", "out/1.in"),
        ("in/1.txt", "out/1.txt"),
        ("tests/1.in", "answers/1.ans"),
        ("cases/input1.txt", "outputs/output1.txt"),
        ("lab_input/1.txt", "lab_output/1.txt"),
        ("t/input1.txt", "t/output1.txt"),
        ("t/input.txt", "t/expected.txt"),
    ],
)
def test_one_files_name_does_not_change_how_the_others_pair_up(typed, answer, odd, is_in_both):
    places = [typed, answer] if is_in_both else [typed]
    write(**{typed: "a", answer: "A"}, **{str(Path(p).with_name(odd)): "b" for p in places})
    cases, _ = collect_cases(["."], ["go"], need_outputs=False)
    pairs = {case.input_file: case.output_files for case in cases}
    assert pairs[Path(typed)] == [Path(answer)]
    assert Path(answer) not in pairs


def test_an_input_may_be_named_for_the_output_that_it_tests():
    write(**{"in/1.in": "a", "in/output_format.in": "b"})
    write(**{"out/1.in": "A", "out/output_format.in": "B"})
    assert checker("update", ".", "--command", SHOUT) == (0, "0 written, 2 unchanged, 0 failed\n")
    assert checker("check", ".", "--command", "python -c pass")[1].endswith("0 passed, 2 failed\n")


def test_a_case_among_the_answers_is_named_and_kept(capsys):
    write(**{"t/1.in": "a", "t/2.in": "b", "out/1.out": "A", "out/2.in": "c", "out/2.out": "C"})
    assert checker("update", ".", "--command", SHOUT) == (2, "0 written, 1 unchanged, 0 failed\n")
    assert "2.in looks like part of another case" in capsys.readouterr().err
    assert (Path("out/2.in").read_text(), Path("out/2.out").read_text()) == ("c", "C")


def test_one_in_file_hides_no_input_that_lacks_its_answer(capsys):
    write(**{"in/1.txt": "a", "in/2.txt": "b", "in/3.in": "c", "out/1.txt": "A", "out/3.out": "C"})
    assert checker("check", ".", "--command", SHOUT) == (2, "2 passed, 0 failed\n")
    assert "2.txt has no answer" in capsys.readouterr().err


@pytest.mark.parametrize("path", [".", "*_input"])
def test_many_labs_pair_up_and_the_work_grows_in_step_with_them(path, monkeypatch):
    def listings(labs):
        sides = ("input", "output")
        write(**{f"lab{n}_{side}/1.txt": "" for n in range(labs) for side in sides})
        listed.clear()
        cases = transcript.find_cases(path, ["go"])
        assert [(c.input_file, *c.output_files) for c in cases] == [
            tuple(Path(f"lab{n}_{side}/1.txt") for side in sides) for n in range(labs)
        ]
        return len(listed)

    def iterdir(folder):
        listed.extend(paths := list(real(folder)))
        return paths

    listed, real = [], Path.iterdir
    monkeypatch.setattr(Path, "iterdir", iterdir)
    assert listings(3) * 10 >= listings(30)
