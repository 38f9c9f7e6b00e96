#!/usr/bin/env python3
"""Time afdo beside Google's tools, in one run.

The input directory holds a large program, cc1plus, built by GCC 12, and two
recordings of it: lbr.data with branch stacks and ip.data with timer samples.
"""

# Copyright (C) 2027 Free Software Foundation, Inc.
# This file is part of GCC; see the file COPYING3 for its licence.

import argparse
import os
import shutil
import statistics
import struct
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import NamedTuple

Command = list[str | Path]


class Cost(NamedTuple):
    seconds: float
    megabytes: float

    def __str__(self) -> str:
        return f"{self.seconds:8.2f} s {self.megabytes:6.0f} MB"


def measure(command: Command, runs: int = 1) -> Cost:
    """Return the median wall time and the peak resident memory of COMMAND."""
    times, peak = [], 0
    for _ in range(runs):
        start = time.perf_counter()
        null = subprocess.DEVNULL
        child = subprocess.Popen(command, stdout=null, stderr=null)
        _, status, usage = os.wait4(child.pid, 0)
        times.append(time.perf_counter() - start)
        peak = max(peak, usage.ru_maxrss)
        if status:
            sys.exit(f"failed: {' '.join(map(str, command))}")
    return Cost(statistics.median(times), peak / 1024)


def report(name: str, ours: Command, theirs: Command | None = None) -> None:
    """Print the cost of OURS, and how many times as fast it is as THEIRS."""
    measure(ours)  # Fill the page cache for both.
    cost = measure(ours, runs=3)
    line = f"{name:28}{cost}"
    if theirs:
        other = measure(theirs)
        line += f"  {other} {other.seconds / cost.seconds:7.1f}x"
    print(line, flush=True)


def repeat_recording(source: Path, target: Path, times: int) -> None:
    """Write SOURCE to TARGET with its records repeated TIMES times."""
    with source.open("rb") as reader, target.open("wb") as writer:
        header = bytearray(reader.read(104))
        start, size = struct.unpack_from("=QQ", header, 40)
        struct.pack_into("=Q", header, 48, size * times)
        writer.write(header + reader.read(start - len(header)))
        for _ in range(times):
            reader.seek(start)
            for done in range(0, size, 1 << 20):
                writer.write(reader.read(min(size - done, 1 << 20)))
        # A table after the records locates each feature.
        for _ in range(int.from_bytes(header[72:104], "little").bit_count()):
            offset, length = struct.unpack("=QQ", reader.read(16))
            writer.write(struct.pack("=QQ", offset + size * (times - 1), length))
        shutil.copyfileobj(reader, writer)
    os.sync()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--afdo", type=Path, required=True)
    parser.add_argument("--input", type=Path, required=True, help="make's INPUT")
    parser.add_argument("--peer", type=Path, help="create_gcov; make's PEER")
    parser.add_argument("--only", choices=["create", "profiles"])
    args = parser.parse_args()
    binary = args.input / "cc1plus"
    if not binary.exists():
        parser.error(f"{binary} is missing; set INPUT to the directory that has it")

    print(f"{'':28}{'afdo':>20}  {'peer':>20} {'ratio':>8}")
    with tempfile.TemporaryDirectory(dir=args.afdo.parent) as name:
        work = Path(name)
        out = work / "out.afdo"
        create: Command = [args.afdo, "create", "-b", binary, "-o", out]
        for kind in [] if args.only == "profiles" else ["lbr", "ip"]:
            data = args.input / f"{kind}.data"
            peer: Command = [args.peer, f"--binary={binary}", f"--profile={data}"]
            peer += [f"--gcov={out}", "--gcov_version=2", f"--use_lbr={kind == 'lbr'}"]
            report(f"create {data.name}", [*create, data], args.peer and peer)
            repeat_recording(data, work / "large.data", 10)
            report("  ten times as large", [*create, work / "large.data"])
            (work / "large.data").unlink()
        if args.only == "create":
            return

        measure([*create, args.input / "lbr.data"])
        profiles: Command = [work / f"{i}.afdo" for i in range(100)]
        for profile in profiles:
            shutil.copy(out, profile)
        merger = args.peer and args.peer.with_name("profile_merger")
        report(
            "merge 100 profiles",
            [args.afdo, "merge", "-o", work / "sum", *profiles],
            merger and [merger, f"--output_file={work / 'sum'}", *profiles],
        )
        report("merge 10 profiles", [args.afdo, "merge", "-o", out, *profiles[:10]])
        report("show", [args.afdo, "show", profiles[0]])
        report("show --html", [args.afdo, "show", "--html", out, profiles[0]])
        report("diff", [args.afdo, "diff", *profiles[:2]])


if __name__ == "__main__":
    main()
