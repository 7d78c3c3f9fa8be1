"""Builds the benchmarks' ports to other languages."""
import os
import shlex
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from timing import Contender, run

HERE = Path(__file__).resolve().parent
PORTS = HERE / "peers"
CSRUN = str(HERE.parent / "dotnet" / "csrun")
DOTNET = os.path.join(os.environ.get("DOTNET_ROOT", ""), "dotnet")


@dataclass
class Peer:
    name: str
    extension: str
    tool: str
    build: str  # In both commands {} stands for the program's name.
    command: str


PEERS = [
    Peer(".NET", "cs", DOTNET, shlex.quote(CSRUN) + " --build-only {}.dll {}.cs", shlex.quote(DOTNET) + " {}.dll"),
    Peer("OCaml", "ml", "ocamlopt", "ocamlopt -inline 200 {}.ml -o {}", "./{}"),
    Peer("V8", "js", "node", "", "node --stack-size=200000 {}.js"),
    Peer("Chez", "ss", "scheme", "", "scheme --optimize-level 2 --program {}.ss"),
    Peer("C++", "cpp", "clang++-19", "clang++-19 -std=c++20 -O3 -march=native -ffp-contract=off {}.cpp -o {}", "./{}"),
]
RUST = Peer("Rust", "rs", "rustc", "rustc --edition 2021 -C opt-level=3 -C target-cpu=native {}.rs -o {}", "./{}")
MANAGED = [".NET", "OCaml", "V8", "Chez"]


def installed_peers() -> list[Peer]:
    for peer in PEERS:
        if not shutil.which(peer.tool):
            print(f"race: skipping {peer.name}, which needs {peer.tool}", file=sys.stderr)
    return [peer for peer in PEERS if shutil.which(peer.tool)]


def build(peer: Peer, program: str, scratch: Path, ports: Path = PORTS) -> Contender:
    folder = scratch / f"{program}-{peer.extension}"
    folder.mkdir()
    for source in (ports / f"{program}.{peer.extension}", *PORTS.glob("peer.*")):
        shutil.copy(source, folder)
    if peer.build:
        run(shlex.split(peer.build.replace("{}", program)), folder)
    return Contender(shlex.split(peer.command.replace("{}", program)), folder=folder)
