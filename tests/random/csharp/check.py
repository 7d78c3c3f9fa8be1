#!/usr/bin/env python3
"""Checks random C# programs against the real .NET, or funarg's native code against its interpreter."""
import argparse
import collections
import os
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from program import Program
from tree import shrink

ROOT = Path(__file__).resolve().parents[3]
CSRUN = ROOT / "tools/dotnet/csrun"
SETTINGS = [[], ["--memory", "rc"], [], ["--unit", "function"], ["--layout", "compact"]]
OPTIMISED = {"LC_ALL": "C.UTF-8", "DOTNET_TieredCompilation": "0", "DOTNET_JitObjectStackAllocation": "0"}
FIRST_TIER = {"LC_ALL": "C.UTF-8", "DOTNET_TC_BackgroundWorkerTimeoutMs": "0", "DOTNET_TC_CallCounting": "0"}


@dataclass
class Failure(Exception):
    kind: str
    detail: str


def output_of(kind: str, *command: str | Path, variables: dict[str, str] | None = None) -> list[str]:
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=300, env=os.environ | (variables or {}))
    except subprocess.TimeoutExpired as error:
        raise Failure(f"{kind} does not end", "") from error
    if done.returncode != 0:
        raise Failure(f"{kind} gives status {done.returncode}", done.stderr[:500])
    return done.stdout.splitlines()


def results(lines: list[str]) -> list[str]:
    return [line for line in lines if not line.startswith("bytes")]


def expect_equal(kind: str, found: list[str], wanted: list[str]) -> None:
    if found != wanted:
        raise Failure(f"{kind} differs", f"found {[line for line in found if line not in wanted]}, "
                                         f"wanted {[line for line in wanted if line not in found]}")


class Checker:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.source, self.assembly = folder / "random.cs", folder / "random.dll"
        self.tally: collections.Counter[str] = collections.Counter()
        listed = output_of("strategies", options.funarg, "strategies")
        names = [line.split()[0] for line in listed[1:listed.index("")] if not line.startswith("   ")]
        self.strategies = [name for name in names if name != "none"]

    def run(self, *flags: str) -> list[str]:
        return output_of(" ".join(flags), self.options.funarg, "run", self.source, *flags)

    def on_dotnet(self, variables: dict[str, str]) -> list[str]:
        return output_of(".NET", Path(os.environ["DOTNET_ROOT"], "dotnet"), self.assembly, variables=variables)

    def compare_bytes(self, found: list[str], optimised: list[str]) -> None:
        """.NET's optimiser deletes an object that nothing uses. Its first tier keeps it, as funarg does."""
        differing = [line for line in found if line not in optimised]
        self.tally["cases with the bytes of optimised code"] += len(found) - len(results(found)) - len(differing)
        if differing:
            first_tier = self.on_dotnet(FIRST_TIER)
            self.tally["cases with the bytes of the first tier"] += sum(line in first_tier for line in differing)
            if unexplained := [line for line in differing if line not in first_tier]:
                self.tally["cases with other bytes"] += len(unexplained)
                case = unexplained[0].rsplit(" ", 1)[0] + " "
                wanted = [line.removeprefix(case) for line in optimised + first_tier if line.startswith(case)]
                raise Failure(f"the {case}differ", f"found {unexplained[0].removeprefix(case)}, wanted {wanted}")

    def check(self, seed: int, text: str) -> None:
        self.source.write_text(text)
        if self.options.dotnet:
            output_of("the C# compiler", CSRUN, "--shared", "--build-only", self.assembly, self.source)
        reference = self.run("-s", "roslyn", "--interpret")
        if self.options.dotnet:
            optimised = self.on_dotnet(OPTIMISED)
            expect_equal("the output on .NET", results(reference), results(optimised))
        if seed % self.options.native_every == 0:
            turn = seed // self.options.native_every
            flags = ["-s", self.strategies[turn % len(self.strategies)], "-O2" if turn % 4 == 0 else "-O0",
                     *SETTINGS[turn // len(self.strategies) % len(SETTINGS)]]
            self.tally["programs run natively"] += 1
            expect_equal("the output of " + " ".join(flags), results(self.run(*flags)), results(reference))
        if self.options.dotnet:
            self.compare_bytes(reference, optimised)

    def failure_of(self, seed: int, text: str) -> Failure | None:
        try:
            self.check(seed, text)
        except Failure as failure:
            return failure
        return None

    def passes(self, seed: int) -> bool:
        program = Program(seed).write()
        failure = self.failure_of(seed, str(program))
        if not failure:
            return True
        print(f"seed {seed}: {failure.kind}: {failure.detail}", flush=True)
        if self.options.reduce:
            kind = failure.kind
            shrink(program, lambda text: getattr(self.failure_of(seed, text), "kind", None) == kind)
            print(f"// {self.failure_of(seed, str(program))}\n{program}")
        return False


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("seed", type=int, help="the first seed")
    parser.add_argument("count", type=int, nargs="?", default=1, help="how many programs to check")
    parser.add_argument("--funarg", type=Path, default=ROOT / "build/bin/funarg")
    parser.add_argument("--dotnet", action="store_true", help="also compare with the .NET SDK in DOTNET_ROOT")
    parser.add_argument("--native-every", type=int, default=1, metavar="N", help="run only every Nth program natively")
    parser.add_argument("--reduce", action="store_true", help="shrink a failing program, and print it")
    parser.add_argument("--print", action="store_true", help="print the first program, and check nothing")
    options = parser.parse_args()
    if options.print:
        print(Program(options.seed).write())
        return 0
    with tempfile.TemporaryDirectory() as folder:
        checker = Checker(options, Path(folder))
        failures = sum(not checker.passes(seed) for seed in range(options.seed, options.seed + options.count))
    print(*(f"{count} {what}" for what, count in checker.tally.items()), sep="\n")
    print(f"{failures} of {options.count} programs had a disagreement")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
