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
from statistics import geometric_mean, median
from typing import Any

import peers
from shapes import SHAPES
from tables import Table, print_ratio, print_table, ratios
from timing import Contender, default_size, race, run

FASTEST = "fastest managed"


def ours(funarg: str, source: Path, strategy: str, *flags: str) -> Contender:
    return Contender([funarg, "run", "-O2", "-s", strategy, *flags, str(source)], ["--"])


def programs_in(folder: str) -> list[Path]:
    return sorted(path for path in (peers.HERE / folder).iterdir() if path.suffix in (".lam", ".cs"))


class Results:
    def __init__(self) -> None:
        self.times: Table = {}
        self.resident: Table = {}

    def add(self, program: Path, contenders: dict[str, Contender], runs: int) -> None:
        timings = race(program, contenders, runs)
        self.times[program.stem] = {name: timing.cpu_ms for name, timing in timings.items()}
        self.resident[program.stem] = {name: timing.resident_mb for name, timing in timings.items()}

    def print(self, *pairs: tuple[str, str]) -> None:
        columns = next(iter(self.times.values()))
        print_table("ms", self.times, 0, next(iter(columns)))
        for column, base in pairs:
            if base in columns:
                print_ratio(f"{column} / {base}", ratios(self.times, column, base))
        for column in next(iter(self.resident.values())):
            print_ratio(f"resident MB, {column}", ratios(self.resident, column, None))
        print()


def race_peers(funarg: str, programs: list[Path], runs: int) -> None:
    installed = peers.installed_peers()
    results = Results()
    for program in programs:
        with tempfile.TemporaryDirectory() as scratch:
            contenders = {peer.name: peers.build(peer, program.stem, Path(scratch)) for peer in installed}
            contenders |= {strategy: ours(funarg, program, strategy) for strategy in ("adaptive", "best", "flat")}
            contenders["best on .cs"] = ours(funarg, peers.PORTS / f"{program.stem}.cs", "best")
            results.add(program, contenders, runs)
        row = results.times[program.stem]
        if managed := [row[name] for name in peers.MANAGED if name in row]:
            row[FASTEST] = min(managed)
    results.print(("adaptive", "C++"), ("best", "C++"), ("best", FASTEST), ("flat", "OCaml"), ("best on .cs", ".NET"))


def race_csharp(funarg: str, _programs: list[Path], runs: int) -> None:
    if not shutil.which(peers.DOTNET):
        return
    results = Results()
    for program in programs_in("csharp"):
        with tempfile.TemporaryDirectory() as scratch:
            results.add(program, {".NET": peers.build(peers.PEERS[0], program.stem, Path(scratch), program.parent),
                                  "best": ours(funarg, program, "best")}, runs)
    results.print(("best", ".NET"))


def race_trees(funarg: str, _programs: list[Path], runs: int) -> None:
    results = Results()
    for program in [peers.HERE / "programs" / "interpreter.lam", *programs_in("trees")]:
        results.add(program, {strategy: ours(funarg, program, strategy) for strategy in ("best", "adaptive")}, runs)
    results.print(("adaptive", "best"))
    if not shutil.which(peers.DOTNET):
        return
    results = Results()
    with tempfile.TemporaryDirectory() as scratch:
        contenders = {".NET": peers.build(peers.PEERS[0], "interpreter", Path(scratch))}
        contenders |= {f"{strategy} on .cs": ours(funarg, peers.PORTS / "interpreter.cs", strategy)
                       for strategy in ("best", "adaptive")}
        results.add(peers.HERE / "programs" / "interpreter.lam", contenders, runs)
    results.print()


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
                "flat, rc": ours(funarg, program, "flat", "--memory", "rc")}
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


def race_waiting(funarg: str, _programs: list[Path], runs: int) -> None:
    """Wall-clock times from source text to the end of a short run, beside the C# compiler and .NET."""
    if not shutil.which(peers.DOTNET):
        return
    table: Table = {}

    def add(name: str, own: list[str], dotnet: list[str]) -> None:
        rounds = [(run([peers.CSRUN, *dotnet]), run([funarg, *own])) for _ in range(runs)]
        table[name] = {".NET": median(theirs.wall_ms for theirs, _ in rounds),
                       "funarg": median(mine.wall_ms for _, mine in rounds),
                       "funarg's MB": max(mine.resident_mb for _, mine in rounds)}

    linq = str(peers.HERE / "csharp" / "queries.cs")
    add("explain queries.cs", ["explain", linq, "--", "100"], [linq, "100"])
    with tempfile.TemporaryDirectory() as scratch:
        for shape, lines in product(("methods.cs", "event.cs", "service.cs"), (1000, 10_000)):
            source = Path(scratch, shape)
            source.write_text(SHAPES[shape](lines))
            add(f"run {shape}, {lines} lines", ["run", str(source)], [str(source)])
    print_table("ms", table, 0, ".NET")


def compare(funarg: str, program: Path, runs: int, *flags: str) -> list[Any]:
    report = run([funarg, "compare", str(program), "--format", "json", "--runs", str(runs), *flags]).output
    results: list[Any] = json.loads(report)["programs"][0]["results"]
    return results


def compare_strategies(funarg: str, programs: list[Path], runs: int, digits: int) -> None:
    table = {program.stem: {result["strategy"]: result["time_ns"]["median"] / 1e6
                            for result in compare(funarg, program, runs)} for program in programs}
    print_table("ms", table, digits, "flat")
    print_ratio("best / fastest other strategy without a profile", {
        name: row["best"] / min(time for strategy, time in row.items() if strategy not in ("best", "adaptive"))
        for name, row in table.items()})
    print_ratio("adaptive / best", ratios(table, "adaptive", "best"))
    print()


def race_strategies(funarg: str, programs: list[Path], runs: int) -> None:
    compare_strategies(funarg, programs, runs, 0)


def race_styles(funarg: str, _programs: list[Path], runs: int) -> None:
    """These are short, so they can afford more runs."""
    compare_strategies(funarg, programs_in("styles"), 8 * runs, 1)


def race_passes(funarg: str, programs: list[Path], runs: int) -> None:
    passes: list[str] = compare(funarg, programs[0], 1, "-s", "best", "--baseline", "best")[0]["passes"]
    without = {",".join(other for other in passes if other != name): name for name in passes if name != "flat"}
    flags = ["-s", "best", "--baseline", "best", *(word for pipeline in without for word in ("-p", pipeline))]
    table = {program.stem: {without[result["strategy"]]: result["ratio"]["median"]
                            for result in compare(funarg, program, runs, *flags) if result["strategy"] in without}
             for program in programs}
    print_table("without", table, 2)


PARTS = {"peers": race_peers, "trees": race_trees, "csharp": race_csharp, "waiting": race_waiting,
         "strategies": race_strategies, "styles": race_styles, "passes": race_passes, "rust": race_rust,
         "settings": race_settings}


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
