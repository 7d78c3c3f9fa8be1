"""Times whole processes in the steady state.

A time is the least CPU time at twice a program's default size minus the least at the default size, so that start-up,
compiling and JIT warm-up drop out for every contender alike.
"""
import os
import re
import shlex
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path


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
    found = re.search(r"\barg\(0, ([\d_]+)\)", program.read_text())
    return int(found[1]) if found else sys.exit(f"race: {program.name} needs a default size, as in arg(0, 1000)")


def race(program: Path, contenders: dict[str, Contender], runs: int) -> dict[str, Timing]:
    """Runs the contenders in turn, `runs` times over, and checks everything that they print."""
    doubled = str(2 * default_size(program))
    short: dict[str, list[Run]] = {name: [] for name in contenders}
    long: dict[str, list[Run]] = {name: [] for name in contenders}
    for _ in range(runs):
        for name, contender in contenders.items():
            short[name].append(run(contender.command, contender.folder))
            long[name].append(run([*contender.command, *contender.before_size, doubled], contender.folder))
            if short[name][-1].output != program.with_suffix(".out").read_text():
                sys.exit(f"race: {name} printed {short[name][-1].output!r}, which is not what {program.stem}.out holds")
    if len({each.output for timed in long.values() for each in timed}) > 1:
        sys.exit(f"race: the contenders disagree on {program.stem} at size {doubled}")

    def least(timed: list[Run]) -> float:
        return min(each.cpu_ms for each in timed)

    return {name: Timing(max(least(long[name]) - least(short[name]), 1), max(each.resident_mb for each in long[name]))
            for name in contenders}
