#!/usr/bin/env python3
"""Time afdo on inputs of a usual size and ten times that, and beside its peer.

The input directory holds a large program, cc1plus, built by GCC 12, and two
recordings of it: lbr.data with branch stacks and ip.data with timer samples.
"""

# Copyright (C) 2027 Free Software Foundation, Inc.
# This file is part of GCC; see the file COPYING3 for its licence.

import argparse
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

import inputs
from inputs import Command, run


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:7.3f} s {self.megabytes:6.0f} MB"


def measure(command: Command, runs: int = 1) -> Cost:
    """Return the median wall time and the peak resident memory of COMMAND."""
    times, peak = [], 0
    for _ in range(runs):
        start = time.perf_counter()
        # Our own child's peak would include the memory that it was forked with.
        done = subprocess.run(
            ["time", "-f", "\\n%M", *command],
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            check=False,
        )
        times.append(time.perf_counter() - start)
        if done.returncode:
            sys.exit(f"failed: {' '.join(map(str, command))}")
        peak = max(peak, int(done.stderr.split()[-1]))
    return Cost(statistics.median(times), peak / 1024)


def report(
    name: str, usual: Command, large: Command | None = None, peer: Command | None = None
) -> None:
    """Print the costs of the commands, and how many times as fast USUAL is as PEER."""
    comparison = ""
    if peer:
        # A machine's speed drifts, so take the middle of three pairs by ratio.
        pairs = [(measure(usual, runs=5), measure(peer)) for _ in range(3)]
        cost, other = sorted(pairs, key=lambda p: p[1].seconds / p[0].seconds)[1]
        comparison = f"{other} {other.seconds / cost.seconds:6.1f}x"
    else:
        cost = measure(usual, runs=5)
    line = (
        f"{name:26}{cost}  {measure(large, runs=3) if large else ''!s:19}  {comparison}"
    )
    print(line.rstrip(), flush=True)


class Bench:
    def __init__(self, afdo: Path, given: Path, peer: Path | None, work: Path) -> None:
        self.afdo, self.given, self.peer, self.work = afdo, given, peer, work
        self.binary = given / "cc1plus"
        self.out = work / "out"

    def command(self, name: str, *words: str | Path) -> Command:
        return [self.afdo, name, "-q", "-o", self.out, *words]

    def report(
        self, title: str, name: str, files: list[Path], *words: str | Path
    ) -> None:
        """Time the command NAME with WORDS, and then one of the two FILES."""
        usual, large = (self.command(name, *words, file) for file in files)
        report(title, usual, large)

    def recordings(self) -> None:
        """cc1plus, with each kind of recording."""
        create = self.command("create", "-b", self.binary)
        large = self.work / "large.data"
        for kind, title in (("ip", "timer samples"), ("lbr", "branch stacks")):
            files = [self.given / f"{kind}.data", large]
            inputs.repeat_recording(files[0], large, 10)
            peer: Command | None = None
            if self.peer:
                peer = [self.peer, f"--binary={self.binary}", f"--profile={files[0]}"]
                peer += [
                    f"--gcov={self.out}",
                    "--gcov_version=2",
                    f"--use_lbr={kind == 'lbr'}",
                ]
            report(f"create, {title}", [*create, files[0]], [*create, large], peer)
            self.report("  groups", "groups", files, "-b", self.binary)
            self.report("  reduce", "reduce", files)
            if kind == "lbr":
                break
            pipe: Command = ["sh", "-c", 'cat "$0" | "$@" -']
            report(
                "  create, from a pipe",
                [*pipe, files[0], *create],
                [*pipe, large, *create],
            )
            packed = [self.work / "usual.zst", self.work / "large.zst"]
            for source, target in zip(files, packed):
                inputs.compress_recording(source, target)
            self.report("  create, compressed", "create", packed, "-b", self.binary)
        large.unlink()

        run(*self.command("reduce", self.given / "lbr.data"))
        traces = [self.work / "usual.spe", self.work / "large.spe"]
        for trace, records in zip(traces, (500_000, 5_000_000)):
            inputs.spe_recording(self.out, self.binary, trace, records)
        self.report("create, Arm SPE", "create", traces, "-b", self.binary)

    def profiles(self) -> None:
        """The profile of cc1plus."""
        profile = self.work / "cc1plus.afdo"
        run(
            self.afdo,
            "create",
            "-q",
            "-b",
            self.binary,
            "-o",
            profile,
            self.given / "lbr.data",
        )
        peer: Command | None = None
        if self.peer:
            peer = [
                self.peer.with_name("profile_merger"),
                f"--output_file={self.out}",
                *[profile] * 100,
            ]
        report(
            "merge, 100 profiles",
            self.command("merge", *[profile] * 100),
            self.command("merge", *[profile] * 1000),
            peer,
        )
        large = self.work / "large.afdo"
        inputs.repeat_profile(self.afdo, profile, large, 10)
        views: dict[str, Command] = {
            "show": [self.afdo, "show"],
            "show --html": [self.afdo, "show", "--html", self.out],
        }
        for title, view in views.items():
            report(title, [*view, profile], [*view, large])
        diff: Command = [self.afdo, "diff"]
        report("diff", [*diff, profile, profile], [*diff, large, large])
        match = self.command("match", "-b", self.binary, profile)
        report("match", match)
        report("  with the old binary", [*match, "--old-binary", self.binary])

    def record(self, data: Path, *words: str | Path) -> Path:
        run(self.afdo, "record", "-q", "--perf-data", data, *words)
        return data

    def programs(self) -> None:
        """Generated programs."""
        small = self.work / "small"
        inputs.build_program(small, 20)
        data = self.record(self.work / "small.data", small, "10000000")
        report("create, a small program", self.command("create", "-b", small, data))
        calls = ["200000000", "2000000000"]
        report("a run of it", [small, calls[0]], [small, calls[1]])
        for source in ("software", "timer"):
            record = self.command("record", f"--source={source}", small)
            report(f"  record, {source}", [*record, calls[0]], [*record, calls[1]])
        loop = 'for i in $(seq "$1"); do "$0" 100000; done'
        many = [
            self.record(
                self.work / f"{n}.data", "--source=timer", "sh", "-c", loop, small, n
            )
            for n in ("2000", "20000")
        ]
        self.report("create, 2,000 processes", "create", many, "-b", small)

        rows: dict[str, list[Command]] = {}
        for functions in (2000, 20000):
            unit = self.work / f"unit{functions}"
            inputs.build_program(unit, functions, "-flto", "-flto-partition=one")
            data = self.record(unit.with_suffix(".data"), unit, "20000000")
            profile, debug, stripped, packed = (
                unit.with_suffix(s) for s in (".afdo", ".debug", ".stripped", ".packed")
            )
            run(self.afdo, "create", "-q", "-b", unit, "-o", profile, data)
            run("objcopy", "--only-keep-debug", unit, debug)
            run(
                "objcopy", "--strip-all", f"--add-gnu-debuglink={debug}", unit, stripped
            )
            run("objcopy", "--compress-debug-sections", unit, packed)
            commands: dict[str, Command] = {
                "create, one LTO unit": self.command("create", "-b", unit, data),
                "  separate debug file": self.command("create", "-b", stripped, data),
                "  compressed debug": self.command("create", "-b", packed, data),
                "  groups": self.command("groups", "-b", unit, data),
                "  match": self.command("match", "-b", unit, profile),
                "  show": [self.afdo, "show", profile],
                "  diff": [self.afdo, "diff", profile, profile],
            }

            folded = self.work / f"folded{functions}"
            flags = ["-ffunction-sections", "-fuse-ld=gold", "-Wl,--icf=all"]
            inputs.build_program(folded, functions, *flags, alike=True)
            data = self.record(folded.with_suffix(".data"), folded, "20000000")
            commands["create, folded functions"] = self.command(
                "create", "-b", folded, data
            )
            for title, command in commands.items():
                rows.setdefault(title, []).append(command)
        for title, (usual, large) in rows.items():
            report(title, usual, large)


def main() -> None:
    parts = ["recordings", "profiles", "programs"]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--afdo", type=Path, required=True)
    parser.add_argument("--input", type=Path, required=True, help="make's INPUT")
    parser.add_argument("--peer", type=Path, help="create_gcov; make's PEER")
    parser.add_argument("--only", choices=parts)
    args = parser.parse_args()
    if not (args.input / "cc1plus").exists():
        parser.error(
            f"{args.input} has no cc1plus; set INPUT to the directory that has"
        )

    print(f"{'':26}{'usual':>19}  {'ten times that':>19}  {'peer':>19} {'ratio':>7}")
    with tempfile.TemporaryDirectory(dir=args.afdo.parent) as work:
        bench = Bench(args.afdo, args.input, args.peer, Path(work).resolve())
        for part in [args.only] if args.only else parts:
            getattr(bench, part)()


if __name__ == "__main__":
    main()
