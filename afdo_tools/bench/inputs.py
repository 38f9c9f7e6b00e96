"""Make the benchmark's other inputs."""

# Copyright (C) 2027 Free Software Foundation, Inc.
# This file is part of GCC; see the file COPYING3 for its licence.

import os
import random
import shutil
import struct
import subprocess
from pathlib import Path

Command = list[str | Path]


def run(*command: str | Path) -> None:
    subprocess.run(command, check=True)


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


def repeat_profile(afdo: Path, source: Path, target: Path, times: int) -> None:
    """Write to TARGET the profile SOURCE TIMES times over, under different names."""
    text = target.with_suffix(".txt")
    run(afdo, "merge", "-q", "--text", "-o", text, source)
    header, functions = text.read_bytes().split(b"\n", 1)
    with text.open("wb") as writer:
        writer.write(header + b"\n")
        for i in range(times):
            writer.write(functions.replace(b"\nfunction ", b"\nfunction %d" % i))
    run(afdo, "merge", "-q", "-o", target, text)
    text.unlink()


def record(kind: int, body: bytes) -> bytes:
    """Return the perf record of type KIND that holds BODY."""
    return struct.pack("=IHH", kind, 0, len(body) + 8) + body


def compress_recording(source: Path, target: Path) -> None:
    """Write SOURCE to TARGET as perf record -z would, but without its features."""
    with source.open("rb", buffering=0) as reader, target.open("wb") as writer:
        header = bytearray(reader.read(104))
        start, size = struct.unpack_from("=QQ", header, 40)
        writer.write(header + reader.read(start - len(header)))
        zstd = f"head -c {size} | zstd -1"
        with subprocess.Popen(
            zstd, shell=True, stdin=reader, stdout=subprocess.PIPE
        ) as child:
            while child.stdout and (piece := child.stdout.read(60000)):
                writer.write(record(81, piece))
        struct.pack_into("=Q", header, 48, writer.tell() - start)
        writer.seek(0)
        writer.write(header[:72] + bytes(32))


def spe_recording(counts: Path, binary: Path, target: Path, records: int) -> None:
    """Write a trace of Arm SPE records, drawn from the branches of BINARY in COUNTS."""
    base, packets, weights = 1 << 32, [], []
    wanted = False
    for words in map(str.split, counts.read_text().splitlines()):
        if words[:1] == ["binary"]:
            wanted = Path(words[1]).name == binary.name
        elif wanted and words[:1] in (["branch"], ["range"]) and "-" not in words:
            # Call the first instruction of a range a branch that was not taken.
            taken = words[0] == "branch"
            pc, to = (base + int(word, 16) | 1 << 63 for word in words[1:3])
            packet = struct.pack(
                "<BQBBBH", 0xB0, pc, 0x4A, 1, 0x52, 2 if taken else 0x42
            )
            packets.append(
                packet + (struct.pack("<BQ", 0xB1, to) if taken else b"") + b"\1"
            )
            weights.append(int(words[3]))
    path = bytes(binary).ljust(4096, b"\0")
    data = record(70, struct.pack("=IIQQ", 4, 0, 8, 1))
    data += record(1, struct.pack("=IIQQQ", 1, 1, base, 1 << 30, 0) + path)
    drawn = random.Random(0).choices(packets, weights, k=records)
    for first in range(0, records, 10000):
        trace = b"".join(drawn[first : first + 10000])
        trace += bytes(-len(trace) % 8)
        data += (
            record(71, struct.pack("=QQQIIiI", len(trace), 0, 0, 0, 1, -1, 0)) + trace
        )
    event = struct.pack("=IIQQQ", 8, 112, 1, 1000, 7).ljust(128, b"\0")
    header = struct.pack("=8s6Q48x", b"PERFILE2", 104, 128, 104, 128, 232, len(data))
    target.write_bytes(header + event + data)


def build_program(path: Path, functions: int, *flags: str, alike: bool = False) -> None:
    """Build at PATH a program of so many FUNCTIONS, which it calls ARGV[1] times.

    If ALIKE, they all have the same code.
    """
    text = "#include <stdlib.h>\nvolatile unsigned sink;\n"
    text += "static inline void\nmix (unsigned x)\n{\n  if (x & 2)\n    sink ^= x;\n}\n"
    for i in range(functions):
        n = 1 if alike else i
        text += f"static void\nf{i} (unsigned x)\n{{\n  if (x % {n % 7 + 2})\n"
        text += f"    mix (x + {n});\n  sink += {n};\n}}\n"
    table = ", ".join(f"f{i}" for i in range(functions))
    text += f"""void (*volatile table[]) (unsigned) = {{ {table} }};
        int main (int argc, char **argv)
        {{
          for (int n = atoi (argv[argc - 1]); n--;)
            table[n % {functions}] (n / {functions});
        }}"""
    source = path.with_suffix(".c")
    source.write_text(text)
    run("gcc", "-O1", "-g", "-Wl,--build-id", *flags, "-o", path, source)
