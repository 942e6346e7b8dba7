"""Java submissions: choosing the sources that the game needs, and compiling them."""

import os
import re
import shutil
import threading
from contextlib import ExitStack, closing, suppress
from pathlib import Path, PurePosixPath

from middleearth._command import InputError
from middleearth._harness.processes import JAVA_IN_UTF_8
from middleearth._harness.running import Runner, scratch_folder
from middleearth._text import decode
from middleearth.grader._grade import NotGraded, Refused
from middleearth.grader._probe.client import Channel, Program
from middleearth.grader._submissions.files import Sources

_PROBES = Path(__file__).parents[1] / "_probe"
_PROBE_SOURCES = ("Probe.java", "Steps.java")
_NEEDED = ("TrollGame", "GamePiece", "EmptyPiece", "Player", "Troll", "Treasure")
_ERROR_LINES = 30
# Quick to start, small enough for Gradescope's 768 MB, and the same messages in every locale.
_JVM = [
    "-XX:+UseSerialGC",
    "-XX:TieredStopAtLevel=1",
    "-XX:-UsePerfData",
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UnlockDiagnosticVMOptions",
    "-XX:-BytecodeVerificationRemote",  # Every class that runs is the JDK's, or fresh from javac.
    "-Duser.language=en",
    *JAVA_IN_UTF_8,
]
_JAVAC = "-g -nowarn -proc:none -implicit:none -encoding UTF-8 -XDstringConcat=inline".split()

_NOT_CODE = re.compile(
    r"""
      //[^\n]*  |  /\*.*?(?:\*/|\Z)          # a comment
    | \"\"\".*?\"\"\"                        # a text block
    | "(?:\\.|[^"\\\n])*"  |  '\\?.'         # a string or a character
    """,
    re.VERBOSE | re.DOTALL,
)
# Random numbers must follow from the seed, to keep a score repeatable.
# A wait or an exit would stop the probe.
_REPLACEMENTS = {
    r"new +(java\.util\.)?Random *\( *(System\.\w+\(\))? *\)": "middleearth.Probe.random()",
    r"(?<![\w.])Math\.random *\(": "middleearth.Probe.random().nextDouble(",
    r"(?<![\w.])[\w.]+(\(\))? *\.sleep\b": "middleearth.Probe.sleep",
    r"(?<![\w.])System\.exit *\(": "middleearth.Probe.exit(",
}


class Java:
    """The JDK. With `keep_warm`, one compiler serves many submissions, far faster than javac."""

    def __init__(self, runner: Runner, keep_warm: bool) -> None:
        self._runner = runner
        self._keep_warm = keep_warm
        self._lock = threading.Lock()
        self._stack = ExitStack()
        self._warm: tuple[Channel, Path] | None = None  # With the folder of the probe's classes.

    def close(self) -> None:
        self._stack.close()

    def prepare(
        self, game: PurePosixPath, files: Sources, scratch: Path
    ) -> tuple[Program, dict[str, str], str]:
        """The compiled game, the text of its sources, and its package if it has one."""
        classes = _classes_needed(game, files)
        sources = {path.name: text for path, text in classes.values()}
        rewritten = {name: _with_replacements(text) for name, text in sources.items()}
        errors = self._compile(rewritten, scratch)
        if errors and rewritten != sources:  # The student is told only of what the student wrote.
            errors = self._compile(sources, scratch)
        if errors:
            raise Refused(f"The code does not compile. The compiler says:\n{errors}")
        packages = {name: _package_of(text) for name, (_, text) in classes.items()}
        command = [
            _tool("java"),
            *_JVM,
            "-Xmx128m",
            "-Xmn8m",
            "-XX:C1MaxInlineSize=20",  # A run is short, so compiling less saves time.
            "-Djava.awt.headless=true",  # A dialog fails at once, also if there is a display.
            "-XX:MaxJavaStackTraceDepth=200",
            "-cp",
            self._class_path(scratch),
            "middleearth.Probe",
        ]
        for name in _NEEDED:
            command += [name, f"{packages.get(name, '')}.{name}".lstrip(".")]
        return Program(command, scratch, _environment()), sources, max(packages.values())

    def _compile(self, sources: dict[str, str], scratch: Path) -> str:
        """javac's error messages, if there are any."""
        for folder in ("src", "classes"):
            (scratch / folder).mkdir(exist_ok=True)
        for name, text in sources.items():
            (scratch / "src" / name).write_text(text, encoding="utf-8")
        arguments = [*_JAVAC, "-d", str(scratch / "classes"), "-cp", self._class_path(scratch)]
        arguments += [str(scratch / "src" / name) for name in sources]
        status, output = None, ""
        if self._keep_warm:
            with self._lock, suppress(NotGraded):  # If it fails, plain javac takes over.
                compiler = self._compiler()[0]
                with compiler.time_limit():
                    answer = compiler.exchange("\t".join(arguments))
                status, output = int(answer[0]), answer[1:]
        else:
            arguments += [str(shutil.copy(_PROBES / name, scratch)) for name in _PROBE_SOURCES]
        if status not in (0, 1):
            self._runner.give_to_user(scratch)
            status, output = self._javac(arguments, scratch)
        if status == 0:
            return ""
        lines = output.replace(f"{scratch}{os.sep}", "").replace(f"src{os.sep}", "").splitlines()
        is_student_error = [line.split(":")[0] in sources and ": error" in line for line in lines]
        if status != 1 or not any(is_student_error) or "error while writing" in output:
            raise NotGraded(f"javac failed: {output.strip()[:300]}")
        return "\n".join(lines[is_student_error.index(True) :][:_ERROR_LINES])

    def _javac(self, arguments: list[str], folder: Path) -> tuple[int | None, str]:
        command = [_tool("javac"), *(f"-J{option}" for option in (*_JVM, "-Xmx256m")), *arguments]
        run = self._runner.run(command, folder=folder, environment=_environment())
        return run.status, run.stderr or run.problem

    def _class_path(self, scratch: Path) -> str:
        folders = [scratch / "classes"]
        if self._keep_warm:
            with self._lock:
                folders.append(self._compiler()[1])
        return os.pathsep.join(map(str, folders))

    def _compiler(self) -> tuple[Channel, Path]:
        if self._warm is None:
            folder = self._stack.enter_context(scratch_folder())
            sources = [str(_PROBES / name) for name in (*_PROBE_SOURCES, "Compiler.java")]
            status, output = self._javac([*_JAVAC, "-d", str(folder), *sources], folder)
            if status != 0:
                raise InputError(f"javac does not work: {output.strip()[:300]}")
            command = [_tool("java"), *_JVM, "-Xmx256m", "-cp", str(folder), "middleearth.Compiler"]
            channel = Channel(self._runner, Program(command, folder, _environment()))
            self._warm = self._stack.enter_context(closing(channel)), folder
        return self._warm


def _tool(name: str) -> str:
    """javac, or the java that belongs with it."""
    javac = shutil.which("javac")
    tool = javac and shutil.which(name, path=os.path.dirname(os.path.realpath(javac)))
    if not tool:
        raise InputError(f"{name} is missing; install a JDK to grade Java")
    return tool


def files_used(game: PurePosixPath, files: Sources) -> Sources:
    return {path: files[path] for path, _ in _classes_needed(game, files).values()}


def _classes_needed(game: PurePosixPath, files: Sources) -> dict[str, tuple[PurePosixPath, str]]:
    """The game's classes, and any that their code names, each with its file's path and text."""

    def distance(path: PurePosixPath) -> tuple[bool, int, PurePosixPath]:
        return path != game, len(path.parts) - 2 * len(set(path.parents) & set(game.parents)), path

    paths = sorted((path for path in files if path.suffix == ".java"), key=distance)
    texts = {path: _text_of(files[path]) for path in reversed(paths)}  # So the nearest one wins.
    # A class that is not public may be in a file of any name.
    path_of = {name: path for path in texts for name in _outer_classes(_code_of(texts[path]))}
    declared = set(path_of)
    path_of |= {path.stem: path for path in texts}

    classes: dict[str, tuple[PurePosixPath, str]] = {}
    wanted = list(_NEEDED)
    for name in wanted:
        if name in path_of and name not in classes:
            text = texts[path_of[name]]
            code = _code_of(text)
            classes |= dict.fromkeys([name, *_outer_classes(code)], (path_of[name], text))
            wanted += sorted(set(re.findall(r"\w+", code)) & (declared - set(wanted)))
    return classes


def _text_of(source: bytes) -> str:
    if source.decode(errors="replace").encode() != source and b"\0" not in source:
        # In Shift-JIS and GBK, the second byte of a character can look like a backslash.
        source = re.sub(rb"(?<=[\x80-\xff])\\", b"_", source)
    return decode(source).rstrip("\x1a")


def _outer_classes(code: str) -> list[str]:
    names, depth = [], 0
    for brace, name in re.findall(r"([{}])|\b(?:class|interface|enum|record)\s+(\w+)", code):
        depth += {"{": 1, "}": -1, "": 0}[brace]
        if name and depth == 0:
            names.append(name)
    return names


def _code_of(text: str) -> str:
    return _NOT_CODE.sub(" ", text)


def _package_of(text: str) -> str:
    line = re.match(r"\s*package\s+([\w.]+)", _code_of(text))
    return line[1] if line else ""


def _with_replacements(text: str) -> str:
    for pattern, replacement in _REPLACEMENTS.items():
        text = re.sub(pattern, replacement, text)
    return text


def _environment() -> dict[str, str]:
    """Without settings such as JAVA_TOOL_OPTIONS, which could clash with the grader's own."""
    return {name: value for name, value in os.environ.items() if not name.endswith("_OPTIONS")}
