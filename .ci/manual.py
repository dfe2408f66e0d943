#!/usr/bin/env python3
"""Runs the last release's manual against this checkout: its snippets, examples and commands.

Usage: .ci/manual.py REVISION
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent

# Jobs of minutes or hours, and the smaller ones that are run in their place.
SMALLER: dict[str, str] = {
    "0..100000": "0..1000",
    "* 10000000)": "* 100)",
    "* 10000)": "* 100)",
    "--width 24 --height 7": "--width 10 --height 5",
    "period officers --resume": "period officers --up-to 1000 --resume",
}

# Makes the files that the examples in `--help` take for granted.
HELP_FILES = """
parlour life run acorn --generations 5206 --out ash.rle
parlour life run gosper-gun --generations 90 --out turing.rle
parlour life census --seed demo --soups 0..1000 --out first.json
parlour life census --seed demo --soups 1000..1010 --out second.json
parlour pearls period officers --up-to 100 --out officers.period
echo '1 2 3' > positions.txt
echo moveForward > bot.script
"""

# The arguments and the standard input of each example that needs any.
EXAMPLE_RUNS: dict[str, tuple[list[str], str]] = {
    "chomp": (["4", "5"], ""),
    "cram": (["4", "4"], ""),
    "grader": (["crates/dobado-sim/src/builtin", "detour"], ""),
    "kayles_opponent": (["7 12", "medium"], "hint\ntake 1 from row 1\nquit\n"),
    "long_lived_soups": (["20"], ""),
    "notakto": (["X...X....", "100"], ""),
    "three_gliders": (["xs4_33"], ""),
}

# A view needs a terminal, and a key to close it.
VIEW = re.compile(r"parlour (life view|life duel|dobado view|pearls play)\b")
SHELL_BLOCK = re.compile(r"^```sh\n(.*?)^```", re.MULTILINE | re.DOTALL)
HELP_TEXT = re.compile(r'"(?:\\\n)?Examples?:(.*?)"', re.DOTALL)
LIBRARY = re.compile(r"parlour(_draw)?|(pearls|life)_core|dobado_(lang|sim)|serde_json")


def run(command: list[str], folder: Path, typed: str = "") -> str:
    """Gives a command's output, or ends this script with it."""
    ran = subprocess.run(
        command,
        cwd=folder,
        input=typed,
        text=True,
        errors="replace",
        capture_output=True,
        timeout=900,
        check=False,
    )
    if ran.returncode != 0:
        sys.exit(f"{ran.stdout}{ran.stderr}\nfailed: {shlex.join(command)}")
    return ran.stdout


def build() -> list[str]:
    """Builds as the tests do, puts the command on the path, and gives the flags to link with."""
    command = ["cargo", "test", "--all-features", "--no-run", "--message-format=json"]
    flags = ["--edition", "2024"]
    for line in run(command, ROOT).splitlines():
        made = json.loads(line)
        if made["reason"] != "compiler-artifact" or made["profile"]["test"]:
            continue
        name = made["target"]["name"]
        file = Path(made["filenames"][0])
        if made["target"]["kind"] == ["bin"]:
            os.environ["PATH"] = f"{file.parent}:{os.environ['PATH']}"
        elif LIBRARY.fullmatch(name):
            flags += ["--extern", f"{name}={file}", "-L", str(file.parent)]
    return flags


def run_snippets(pages: list[Path], flags: list[str]) -> int:
    count = 0
    for page in pages:
        output = run(["rustdoc", "--test", page.name, *flags], page.parent)
        count += output.count("... ok")
    return count


def run_examples(release: Path, flags: list[str]) -> int:
    sources = [
        *release.glob("crates/*/examples/*.rs"),
        *release.glob("crates/*/examples/*/main.rs"),
    ]
    for source in sources:
        name = source.parent.name if source.stem == "main" else source.stem
        program = str(release / name)
        run(["rustc", str(source), "-o", program, *flags], release)
        arguments, typed = EXAMPLE_RUNS.get(name, ([], ""))
        run([program, *arguments], release, typed)
    return len(sources)


def runnable(line: str) -> str:
    """A line of the manual's shell, as it can be run here."""
    if line.startswith("cargo "):
        return ""
    for large, small in SMALLER.items():
        line = line.replace(large, small)
    if VIEW.match(line):
        return f"printf q | script -qec {shlex.quote(line)} /dev/null"
    if line.endswith(" -") and "|" not in line:
        return f"{line} < bot.script"
    return line


def run_lines(lines: list[str]) -> int:
    """Runs lines of shell in order, in a new folder."""
    script = ["SLURM_ARRAY_TASK_ID=1", "mkdir -p docs/pictures", *map(runnable, lines)]
    with tempfile.TemporaryDirectory() as folder:
        run(["bash", "-exo", "pipefail", "-c", "\n".join(script)], Path(folder))
    return sum("parlour " in line for line in lines)


def run_page_commands(pages: list[Path]) -> int:
    count = 0
    for page in pages:
        blocks = SHELL_BLOCK.findall(page.read_text())
        blocks = [block for block in blocks if "parlour " in block]
        count += run_lines("".join(blocks).splitlines())
    return count


def run_help_commands(release: Path) -> int:
    lines = HELP_FILES.splitlines()
    for source in sorted(release.glob("crates/parlour-cli/src/**/*.rs")):
        for examples in HELP_TEXT.findall(source.read_text()):
            shown = examples.replace("\\n", "\n").splitlines()
            # The other lines are prose.
            lines += [line.strip() for line in shown if "parlour " in line]
    return run_lines(lines)


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    flags = build()
    with tempfile.TemporaryDirectory() as folder:
        release = Path(folder)
        run(["git", "archive", sys.argv[1], "--output", str(release / "all.tar")], ROOT)
        run(["tar", "-xf", "all.tar"], release)
        pages = [release / "README.md", *release.glob("crates/*/README.md")]
        pages += [*release.glob("docs/*.md"), *release.glob("crates/*/guide/*.md")]
        counts = {
            "snippets": run_snippets(pages, flags),
            "examples": run_examples(release, flags),
            "commands in pages": run_page_commands(pages),
            "commands in --help": run_help_commands(release),
        }
    for kind, count in counts.items():
        print(f"{count} {kind} of {sys.argv[1]} work")
        if count == 0:
            sys.exit(f"the release's {kind} were not found")


if __name__ == "__main__":
    main()
