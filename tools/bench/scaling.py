#!/usr/bin/env python3
"""Measures how compile time and memory grow from 1,000 to 10,000 lines of closure-heavy source.

Each program runs for no time to speak of, so `funarg run` is all compiling. Times are CPU times, which other load on
the machine changes little. Exits with 1 if anything grows more than 15 times.
"""
import argparse
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from timing import Run, run

MOST_GROWTH = 15
STRATEGIES = "flat,linked,display,roslyn,roslyn10,lift,cache,defunc,specialize,stack,best"

LIBRARY = """\
record Account(balance: int);
fn Account.deposit(self, n) { self.balance += n; self.balance }
fn compose(f, g) { x => g(f(x)) }
fn twice(f, x) { f(f(x)) }
fn sum(n, f) { var total = 0; for i in 0..n { total += f(i); } total }
"""


def closure_lines(number: int) -> str:
    """Eight lines that work out a new `seed` from the old one. Their lambdas meet all others in the library."""
    return f"""\
  var count = seed + {number};
  let step = n => {{ count += n; count }};
  let scale = k => n => n * k + seed;
  fn down(n) {{ if n <= 0 {{ count }} else {{ down(n - 1) + 1 }} }}
  let both = compose(step, scale({number % 7 + 2}));
  let deposit = Account(seed).deposit;
  let total = sum(3, i => both(i) + deposit(i));
  let seed = (twice(step, total) + down(2)) % 1000;
"""


def many_functions(lines: int) -> str:
    count = lines // 11
    functions = "".join(f"fn part{n}(seed) {{\n{closure_lines(n)}  seed }}\n" for n in range(count))
    calls = "".join(f"  seed = part{n}(seed);\n" for n in range(count))
    return f"{LIBRARY}{functions}fn main() {{\n  var seed = arg(0, 1);\n{calls}  print(seed);\n}}\n"


def one_function(lines: int) -> str:
    body = "".join(closure_lines(n) for n in range(lines // 8))
    return f"{LIBRARY}fn main() {{\n  let seed = arg(0, 1);\n{body}  print(seed);\n}}\n"


def call_chain(lines: int) -> str:
    """Each function wraps its argument in a further closure, and hands that to the next."""
    count = lines // 4
    links = "".join(f"fn link{n}(f, x) {{\n  let offset = f(0) % {n + 2};\n"
                    f"  link{n + 1}(y => if y > 0 {{ f(y) }} else {{ offset }} + x, x + 1)\n}}\n" for n in range(count))
    return f"{links}fn link{count}(f, x) {{ f(x) }}\nfn main() {{ print(link0(y => y, arg(0, 1))); }}\n"


def one_table(lines: int) -> str:
    """Every lambda is stored in one array, so every call may reach every lambda."""
    count = lines // 5
    handlers = "".join(f"fn register{n}(base) {{\n  let previous = table[{n}];\n"
                       f"  table[{n + 1}] = x => previous(x) + base * {n};\n}}\n" for n in range(count))
    calls = "".join(f"  register{n}(base);\n" for n in range(count))
    return (f"let table = array({count + 1}, x => x);\n{handlers}"
            f"fn main() {{\n  let base = arg(0, 1);\n{calls}  print(table[{count}](1));\n}}\n")


SHAPES: dict[str, Callable[[int], str]] = {
    "functions": many_functions, "block": one_function, "chain": call_chain, "table": one_table}


def measure(funarg: str, program: Path, flags: list[str]) -> Run:
    measured = run([funarg, "run", str(program), *flags])
    if measured.output != run([funarg, "run", str(program), "--interpret", "-s", "flat"]).output:
        sys.exit(f"scaling: {program.name} prints something else with {' '.join(flags)} than in the interpreter")
    return measured


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--funarg", default="build/bin/funarg")
    parser.add_argument("-s", "--strategies", default=STRATEGIES)
    parser.add_argument("--shapes", default=",".join(SHAPES))
    parser.add_argument("--lines", type=int, default=1000, help="the smaller size; the larger is ten times it")
    parser.add_argument("--no-llvm", action="store_true", help="interpret, to measure the front end and the passes")
    options = parser.parse_args()

    print("| Shape | Strategy | Small, ms | Large, ms | Growth | Small, MB | Large, MB | Growth |")
    print("|---|---|---:|---:|---:|---:|---:|---:|")
    worst = 0.0
    with tempfile.TemporaryDirectory() as scratch:
        for shape in options.shapes.split(","):
            programs = {lines: Path(scratch, f"{shape}{lines}.lam") for lines in (options.lines, 10 * options.lines)}
            for lines, program in programs.items():
                program.write_text(SHAPES[shape](lines))
            for strategy in options.strategies.split(","):
                flags = ["-s", strategy, *(["--interpret"] if options.no_llvm else [])]
                small, large = (measure(options.funarg, program, flags) for program in programs.values())
                time, memory = large.cpu_ms / small.cpu_ms, large.resident_mb / small.resident_mb
                print(f"| {shape} | {strategy} | {small.cpu_ms:.0f} | {large.cpu_ms:.0f} | {time:.1f} "
                      f"| {small.resident_mb:.0f} | {large.resident_mb:.0f} | {memory:.1f} |", flush=True)
                worst = max(worst, time, memory)
    sys.exit(1 if worst > MOST_GROWTH else 0)


if __name__ == "__main__":
    main()
