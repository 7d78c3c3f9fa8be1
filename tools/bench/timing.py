"""Times whole processes in the steady state.

A time is the CPU time at twice a program's default size, less that of the run just before at the default size. So
start-up, compiling and JIT warm-up drop out for every contender alike. The median round counts. A short time would
drown in the noise of starting, so it is taken again at sixteen times the size.
"""
import os
import re
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

SHORT_MS = 60
TOO_SHORT_MS = 5


@dataclass
class Run:
    output: str
    cpu_ms: float
    wall_ms: float
    resident_mb: float


@dataclass
class Contender:
    command: list[str]
    before_size: list[str] = field(default_factory=list)
    folder: Path | None = None


@dataclass
class Timing:
    cpu_ms: float
    resident_mb: float


def run(command: list[str], folder: Path | None = None) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        output = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"race: {shlex.join(command)} failed with status {process.returncode}")
    return Run(output, 1000 * (usage.ru_utime + usage.ru_stime), 1000 * (time.perf_counter() - start),
               usage.ru_maxrss * 1024 / 1e6)


def default_size(program: Path) -> int:
    found = re.search(r"\b(?:arg\(0, |Parse\(args\[0\]\) : )([\d_]+)", program.read_text())
    return int(found[1]) if found else sys.exit(f"race: {program.name} needs a default size, as in arg(0, 1000)")


def race(program: Path, contenders: dict[str, Contender], runs: int) -> dict[str, Timing]:
    """Runs the contenders in turn, `runs` times over, and checks everything that they print."""
    size = default_size(program)
    outputs = {1: program.with_suffix(".out").read_text()}

    def run_at(name: str, multiple: int) -> Run:
        contender = contenders[name]
        done = run([*contender.command, *contender.before_size, str(multiple * size)], contender.folder)
        if done.output != outputs.setdefault(multiple, done.output):
            sys.exit(f"race: {name} printed {done.output!r} for {program.stem} at size {multiple * size}, "
                     f"and not {outputs[multiple]!r}")
        return done

    rounds = [{name: (run_at(name, 1), run_at(name, 2)) for name in contenders} for _ in range(runs)]
    timings = {}
    for name in contenders:
        pairs = [each[name] for each in rounds]
        difference, sizes = median(long.cpu_ms - short.cpu_ms for short, long in pairs), 1
        # A compiler's own time varies by a share of it, so a difference must also stand out from that.
        is_short = difference < max(SHORT_MS, median(short.cpu_ms for short, _ in pairs) / 3)
        if is_short and "quadratic" not in program.read_text():
            difference, sizes = median(run_at(name, 16).cpu_ms - short.cpu_ms for short, _ in pairs), 15
        if difference < TOO_SHORT_MS:
            sys.exit(f"race: {name} is too quick on {program.stem} to be timed")
        timings[name] = Timing(difference / sizes, max(long.resident_mb for _, long in pairs))
    return timings
