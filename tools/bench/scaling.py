#!/usr/bin/env python3
"""Measures how compile time and memory grow from 1,000 to 10,000 lines of closure-heavy source.

Each program runs for no time to speak of, so `funarg run` is all compiling. Times are CPU times, which other load on
the machine changes little. Exits with 1 if anything grows more than 15 times.
"""
import argparse
import sys
import tempfile
from pathlib import Path

from shapes import SHAPES
from timing import Run, run

MOST_GROWTH = 15
STRATEGIES = "flat,linked,display,roslyn,roslyn10,lift,cache,defunc,specialize,stack,best,adaptive"


def measure(funarg: str, program: Path, flags: list[str], runs: int) -> Run:
    command = [funarg, "run", "-O2", str(program), *flags]
    measured = min((run(command) for _ in range(runs)), key=lambda each: each.cpu_ms)
    if measured.output != run([funarg, "run", str(program), "--interpret", "-s", "flat"]).output:
        sys.exit(f"scaling: {program.name} prints something else with {' '.join(flags)} than in the interpreter")
    return measured


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--funarg", default="build/bin/funarg")
    parser.add_argument("-s", "--strategies", default=STRATEGIES)
    parser.add_argument("--shapes", default=",".join(SHAPES))
    parser.add_argument("--lines", type=int, default=1000, help="the smaller size; the larger is ten times it")
    parser.add_argument("--runs", type=int, default=1, help="the fastest of this many runs counts, at both sizes")
    parser.add_argument("--counts", action="store_true", help="also compile the instrumented code")
    parser.add_argument("--no-llvm", action="store_true", help="interpret, to measure the front end and the passes")
    options = parser.parse_args()

    print("| Shape | Strategy | Small, ms | Large, ms | Growth | Small, MB | Large, MB | Growth |")
    print("|---|---|---:|---:|---:|---:|---:|---:|")
    worst = 0.0
    with tempfile.TemporaryDirectory() as scratch:
        for shape in options.shapes.split(","):
            programs = {lines: Path(scratch, f"{lines}-{shape}") for lines in (options.lines, 10 * options.lines)}
            for lines, program in programs.items():
                program.write_text(SHAPES[shape](lines))
            for strategy in options.strategies.split(","):
                flags = ["-s", strategy, *(["--interpret"] if options.no_llvm else []),
                         *(["--max-closure-bytes", "1G"] if options.counts else [])]
                small, large = (measure(options.funarg, program, flags, options.runs) for program in programs.values())
                time, memory = large.cpu_ms / small.cpu_ms, large.resident_mb / small.resident_mb
                print(f"| {shape} | {strategy} | {small.cpu_ms:.0f} | {large.cpu_ms:.0f} | {time:.1f} "
                      f"| {small.resident_mb:.0f} | {large.resident_mb:.0f} | {memory:.1f} |", flush=True)
                worst = max(worst, time, memory)
    sys.exit(1 if worst > MOST_GROWTH else 0)


if __name__ == "__main__":
    main()
