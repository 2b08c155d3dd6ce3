"""What the benchmarks share: the build, a daemon of their own, the machine, and tables."""

import argparse
import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
PATIENCE_S = 900  # For any one command.


class Failure(Exception):
    """A program that is being measured has failed."""


def note(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def call(*command: object, quiet: bool = False) -> str:
    """Runs a program that must succeed. Returns what it printed, unless `quiet` discards that."""
    words = [str(word) for word in command]
    try:
        done = subprocess.run(
            words,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL if quiet else subprocess.PIPE,
            stderr=subprocess.PIPE,
            env={key: value for key, value in os.environ.items() if not key.startswith("AFFECT_")},
            text=True,
            timeout=PATIENCE_S,
        )
    except subprocess.TimeoutExpired:
        raise Failure(f"{Path(words[0]).name} took over {PATIENCE_S} s") from None
    if done.returncode:
        raise Failure(done.stderr.strip() or f"{words[0]} ended with status {done.returncode}")
    return done.stdout or ""


@contextmanager
def background(*command: object) -> Iterator["subprocess.Popen[bytes]"]:
    """A program that is killed at the end of the block, if it has lasted so long."""
    with subprocess.Popen([str(word) for word in command], stdout=subprocess.PIPE) as process:
        try:
            yield process
        finally:
            process.kill()


def set_up(script: str, *arguments: str) -> None:
    """Runs shell text that may use the functions of deploy/setup.bash."""
    command = ["bash", "-ec", f"source deploy/setup.bash; {script}", "setup", *arguments]
    if subprocess.run(command, cwd=ROOT, stdout=sys.stderr).returncode:
        sys.exit(1)


class Daemon:
    """An affectd on loopback, with a folder of its own."""

    def __init__(self, programs: Path, folder: Path, *options: str) -> None:
        self.options = options
        self.programs = programs
        self.folder = folder
        self.data = folder / "data"
        self.log = folder / "affectd.log"
        self.start()

    def start(self) -> float:
        """Returns the seconds until it was ready."""
        anywhere = "127.0.0.1:0"
        options = ["--data", str(self.data), "--listen", anywhere, "--http", anywhere]
        options += self.options
        began = time.perf_counter()
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [self.programs / "affectd", *options], stdout=subprocess.PIPE, stderr=log, text=True
            )
        assert self.process.stdout
        with self.process.stdout as output:
            ready = re.match(r"affectd ready tcp=(\S+) http=(\S+)", output.readline())
        if not ready:
            self.kill()
            raise Failure(f"affectd did not start: {self.log.read_text().strip()}")
        self.address, self.http = ready.groups()
        return time.perf_counter() - began

    def stop(self) -> float:
        """Stops it cleanly, and returns the seconds that this took."""
        began = time.perf_counter()
        self.process.terminate()
        if self.process.wait(PATIENCE_S):
            raise Failure(f"affectd did not stop cleanly: {self.log.read_text().strip()}")
        return time.perf_counter() - began

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()

    def command(self, *arguments: object) -> list[object]:
        return [self.programs / "affect", "--server", self.address, *arguments]

    def affect(self, *arguments: object) -> str:
        return call(*self.command(*arguments))

    def resident_bytes(self) -> int:
        pages = Path(f"/proc/{self.process.pid}/statm").read_text().split()[1]
        return int(pages) * os.sysconf("SC_PAGE_SIZE")

    def cpu_seconds(self) -> float:
        fields = Path(f"/proc/{self.process.pid}/stat").read_text().rpartition(")")[2].split()
        return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


@dataclass
class Rig:
    programs: Path
    disk: Path
    scale: float

    def sized(self, count: int) -> int:
        return max(round(count * self.scale), min(count, 10))

    @contextmanager
    def folder(self) -> Iterator[Path]:
        with tempfile.TemporaryDirectory(prefix="affect-bench-", dir=self.disk) as path:
            yield Path(path)
        os.sync()  # Or the next run's commits wait for what this one left to write and to free.

    @contextmanager
    def daemon(self, *options: str) -> Iterator[Daemon]:
        with self.folder() as folder:
            daemon = Daemon(self.programs, folder, *options)
            try:
                yield daemon
            finally:
                daemon.kill()

    def fsync_ms(self) -> list[float]:
        times = []
        with self.folder() as folder, (folder / "probe").open("wb", buffering=0) as file:
            for _ in range(200):
                file.write(bytes(4096))
                began = time.perf_counter()
                os.fsync(file.fileno())
                times.append(1000 * (time.perf_counter() - began))
        return times

    def machine(self) -> str:
        model = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
        system = platform.freedesktop_os_release()["PRETTY_NAME"]
        disk = call("df", "--output=fstype", self.disk).split()[-1]
        fsyncs = self.fsync_ms()
        return (
            f"Machine: {len(os.sched_getaffinity(0))} CPUs"
            f" ({model[1] if model else platform.machine()}), {memory:.0f} GiB, {system}, {disk}."
            f" At the start the load average was {os.getloadavg()[0]:.1f}, and an fsync of 4 KiB"
            f" took {statistics.median(fsyncs):.2f} ms (median of {len(fsyncs)};"
            f" the slowest {max(fsyncs):.1f} ms)."
        )


def positive(text: str) -> float:
    if not 0 < float(text) < float("inf"):
        raise argparse.ArgumentTypeError(f"use a number above 0, not {text}")
    return float(text)


def parser_for(description: str | None, parts: Iterable[str]) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    add = parser.add_argument
    add(
        "--only", nargs="+", action="extend", choices=list(parts), metavar="ROW", help="%(choices)s"
    )
    add("--bin", type=Path, help="use the programs in this folder, and build nothing")
    add("--disk", type=Path, default=Path("/var/tmp"), help="for the data (default: %(default)s)")
    add("--scale", type=positive, default=1, help="multiplies all sizes, for a quick trial")
    return parser


def rig_from(options: argparse.Namespace) -> Rig:
    if not options.bin:
        set_up('install_packages "${build_packages[@]}"; build build-bench')
    programs = (options.bin or ROOT / "build-bench" / "bin").resolve()
    for needed in (programs / "affectd", programs / "affect", options.disk):
        if not needed.exists():
            sys.exit(f"{needed} does not exist")
    return Rig(programs, options.disk, options.scale)


def duration(seconds: float) -> str:
    if seconds >= 1:
        return f"{seconds:.2f} s"
    return f"{seconds * 1e3:.1f} ms" if seconds >= 1e-4 else f"{seconds * 1e6:.1f} µs"


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)
