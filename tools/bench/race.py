#!/usr/bin/env python3
"""Measures the figures of docs/benchmarks.md, and prints them as Markdown."""
import argparse
import json
import os
import resource
import shutil
import tempfile
from itertools import product
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import peers
from timing import Contender, default_size, race, run

FASTEST = "fastest managed"
Table = dict[str, dict[str, float]]  # For each program, the value in each column.


def print_table(corner: str, table: Table, digits: int, mean_relative_to: str | None = None) -> None:
    columns = list(next(iter(table.values())))
    rows = [[corner, *columns], ["---", *["---:"] * len(columns)]]
    rows += [[name, *(f"{row[column]:.{digits}f}" for column in columns)] for name, row in table.items()]
    means = [geometric_mean(ratios(table, column, mean_relative_to).values()) for column in columns]
    rows.append([f"geomean / {mean_relative_to}" if mean_relative_to else "geomean", *(f"{m:.2f}" for m in means)])
    print(*(f"| {' | '.join(row)} |" for row in rows), sep="\n", end="\n\n", flush=True)


def ratios(table: Table, column: str, base: str | None) -> dict[str, float]:
    return {name: row[column] / (row[base] if base else 1) for name, row in table.items()}


def print_ratio(what: str, values: dict[str, float]) -> None:
    worst = max(values, key=lambda name: values[name])
    print(f"- {what}: {geometric_mean(values.values()):.2f}, at worst {values[worst]:.2f} ({worst})", flush=True)


def race_peers(funarg: str, programs: list[Path], runs: int) -> None:
    installed = peers.installed_peers()
    table: Table = {}
    resident: dict[str, float] = {}
    for program in programs:
        ours = {"best": (program, "best"), "flat": (program, "flat"),
                "best on .cs": (peers.PORTS / f"{program.stem}.cs", "best")}
        with tempfile.TemporaryDirectory() as scratch:
            contenders = {peer.name: peers.build(peer, program.stem, Path(scratch)) for peer in installed}
            for name, (source, strategy) in ours.items():
                contenders[name] = Contender([funarg, "run", "-s", strategy, str(source)], ["--"])
            timings = race(program, contenders, runs)
        row = table[program.stem] = {name: timing.cpu_ms for name, timing in timings.items()}
        if managed := [row[name] for name in peers.MANAGED if name in row]:
            row[FASTEST] = min(managed)
        resident[program.stem] = max(timings[name].resident_mb for name in ours)

    columns = next(iter(table.values()))
    print_table("ms", table, 0, next(iter(columns)))
    for column, base in (("best", FASTEST), ("best", "C++"), ("flat", "OCaml"), ("best on .cs", ".NET")):
        if base in columns:
            print_ratio(f"{column} / {base}", ratios(table, column, base))
    print_ratio("resident MB", resident)
    print()


def race_rust(funarg: str, programs: list[Path], runs: int) -> None:
    if not shutil.which(peers.RUST.tool):
        return
    table: Table = {}
    for program in programs:
        if not (peers.PORTS / f"{program.stem}.rs").exists():
            continue
        with tempfile.TemporaryDirectory() as scratch:
            rust = peers.build(peers.RUST, program.stem, Path(scratch))
            contenders = {
                "Rust": rust,
                "Rust, mimalloc": Contender(["env", "LD_PRELOAD=libmimalloc.so", *rust.command], folder=rust.folder),
                "flat, rc": Contender([funarg, "run", "-s", "flat", "--memory", "rc", str(program)], ["--"])}
            table[program.stem] = {name: timing.cpu_ms for name, timing in race(program, contenders, runs).items()}
    if table:
        print_table("ms", table, 0, "Rust")


def race_settings(funarg: str, programs: list[Path], runs: int) -> None:
    """Each program runs at a twentieth of its size, since there are over fifty contenders for it."""
    table: Table = {}
    for unit, memory in product(("program", "function"), ("gc", "rc")):
        found: dict[str, list[float]] = {}
        for program in programs:
            size = str(max(default_size(program) // 20, 1))
            for result in compare(funarg, program, runs, "--memory", memory, "--unit", unit, "--", size):
                found.setdefault(result["strategy"], []).append(result["ratio"]["median"])
        for strategy, values in found.items():
            table.setdefault(strategy, {})[f"{memory}, {unit}"] = geometric_mean(values)
    print_table("time / flat", table, 2)


def race_startup(funarg: str, _programs: list[Path], runs: int) -> None:
    source = str(peers.HERE.parents[1] / "tests/csharp/behaviour/captured_parameters.cs")
    if shutil.which(peers.DOTNET):
        ours, theirs = (min(run([*command, source]).wall_ms for _ in range(runs))
                        for command in ([funarg, "run"], [peers.CSRUN]))
        print(f"- source to output: {ours:.0f} ms against {theirs:.0f} ms, {ours / theirs:.2f}\n")


def compare(funarg: str, program: Path, runs: int, *flags: str) -> list[Any]:
    report = run([funarg, "compare", str(program), "--format", "json", "--runs", str(runs), *flags]).output
    results: list[Any] = json.loads(report)["programs"][0]["results"]
    return results


def race_strategies(funarg: str, programs: list[Path], runs: int) -> None:
    table = {program.stem: {result["strategy"]: result["time_ns"]["median"] / 1e6
                            for result in compare(funarg, program, runs)} for program in programs}
    print_table("ms", table, 0, "flat")
    print_ratio("best / fastest other strategy", {
        name: row["best"] / min(time for strategy, time in row.items() if strategy != "best")
        for name, row in table.items()})
    print()


def race_passes(funarg: str, programs: list[Path], runs: int) -> None:
    passes: list[str] = compare(funarg, programs[0], 1, "-s", "best", "--baseline", "best")[0]["passes"]
    without = {",".join(other for other in passes if other != name): name for name in passes if name != "flat"}
    flags = ["-s", "best", "--baseline", "best", *(word for pipeline in without for word in ("-p", pipeline))]
    table = {program.stem: {without[result["strategy"]]: result["ratio"]["median"]
                            for result in compare(funarg, program, runs, *flags) if result["strategy"] in without}
             for program in programs}
    print_table("without", table, 2)


PARTS = {"peers": race_peers, "startup": race_startup, "strategies": race_strategies, "passes": race_passes,
         "rust": race_rust, "settings": race_settings}


def main() -> None:
    programs = {path.stem: path for path in sorted((peers.HERE / "programs").glob("*.lam"))}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--funarg", help="the program to measure; by default tools/run builds one")
    parser.add_argument("--runs", type=int, default=5, choices=range(1, 100), metavar="N")
    parser.add_argument("--only", nargs="+", choices=programs, default=list(programs), metavar="PROGRAM")
    parser.add_argument("--parts", nargs="+", choices=PARTS, default=list(PARTS))
    options = parser.parse_args()

    if not options.funarg:
        run([str(peers.HERE.parent / "run"), "--version"])
        options.funarg = str(peers.HERE.parent.parent / "build" / "bin" / "funarg")
    os.environ["DOTNET_SYSTEM_GLOBALIZATION_INVARIANT"] = "1"
    # C# and JavaScript do not promise tail calls.
    hard_limit = resource.getrlimit(resource.RLIMIT_STACK)[1]
    resource.setrlimit(resource.RLIMIT_STACK, (hard_limit if 0 < hard_limit < 256 << 20 else 256 << 20, hard_limit))
    for part in options.parts:
        PARTS[part](options.funarg, [programs[name] for name in options.only], options.runs)


if __name__ == "__main__":
    main()
