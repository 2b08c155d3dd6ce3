"""affect.exe under Wine, beside the Linux command and against a real daemon."""

import json
import os
import pty
import re
import select
import shlex
import signal
import subprocess
import tty
from contextlib import suppress
from pathlib import Path

import pytest
from manual import DOCS, blocks, commands, links
from programs import BIN, ROOT

PROGRAM = Path(os.environ["AFFECT_WINDOWS"]).resolve() / "bin/affect.exe"
PAGE = DOCS / "engines/windows-command.md"
INN = "{world: inn, clock: manual, include: standard_people, characters: {ann: {}, Jörg: {}}}"
THEFT = "{act: steal, by: 李雷, to: Jörg, seen_by: ann}"
PIPES = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE}


class Designer:
    """Works in a folder whose name fits no code page but UTF-8."""

    def __init__(self, parent, *program):
        self.program = program
        self.folder = parent / "Zoë 李"
        self.folder.mkdir(parents=True)
        self.environment = {
            **os.environ,
            "LC_ALL": "C.UTF-8",
            "WINEPATH": windows_path(PROGRAM.parent),
            "AFFECT_SERVER": "127.0.0.1:0",
        }

    def use(self, daemon):
        self.environment["AFFECT_SERVER"] = daemon.address
        return self

    def write(self, name, text, encoding="utf-8"):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        return path

    def start(self, *arguments, program=None, streams=PIPES, **options):
        command = [*(program or self.program), *arguments]
        return subprocess.Popen(
            command, cwd=self.folder, env=self.environment, **streams, **options
        )

    def run(self, *arguments, stdin=b"", **options):
        """Its status, stdout and stderr, with their line ends as they came."""
        process = self.start(*arguments, **options)
        try:
            out, errors = process.communicate(stdin, timeout=600)
        finally:
            process.kill()
        return process.returncode, out.decode(), errors.decode()

    def out(self, *arguments, **options):
        status, out, errors = self.run(*arguments, **options)
        assert status == 0, out + errors
        return out

    def failure(self, *arguments, **options):
        status, out, errors = self.run(*arguments, **options)
        assert status in (1, 2), out + errors
        return errors

    def type(self, line):
        """Into cmd.exe."""
        self.write("typed.bat", f"@{line}\n")
        return self.run("/c", "typed.bat", program=["wine", "cmd"])


def windows_path(path):
    return "Z:" + str(path).replace("/", "\\")


def fits(shown, printed):
    return re.fullmatch("(?s)" + ".*".join(map(re.escape, shown.split("..."))), printed.rstrip())


@pytest.fixture
def windows(tmp_path):
    return Designer(tmp_path / "windows", "wine", PROGRAM)


@pytest.fixture
def linux(tmp_path):
    return Designer(tmp_path / "linux", BIN.resolve() / "affect")


@pytest.fixture
def inn(windows, daemon):
    daemon.apply(INN)
    return windows.use(daemon)


def test_the_page_works_in_cmd(windows, daemon):
    typed = 0
    for block in blocks(PAGE):
        if block.file:
            windows.write(block.file, block.text)
        for line, shown in commands(block._replace(text=re.sub("(?m)^> ", "$ ", block.text))):
            if line.startswith("affect apply"):
                windows.use(daemon)
            status, out, errors = windows.type(line)
            assert (status, errors) == (0, "") and fits(shown, out), f"{line}\n{out}"
            typed += 1
    assert typed >= 7
    assert "anger" in (windows.folder / "theft.svg").read_text("utf-8")
    assert all(file.exists() for file, _ in links(PAGE))


def test_the_tutorial_prints_the_same_as_on_linux(windows, linux, daemons):
    both = windows.use(daemons()), linux.use(daemons())
    lines = []
    for block in blocks(DOCS / "start/tutorial.md"):
        for designer in both if block.file else ():
            designer.write(block.file, block.text)
        lines += [line for line, _ in commands(block) if line.startswith("affect ")]
    lines = lines[: lines.index("affect backup monday.backup")] + [
        "affect show mara",
        "affect reputation p1",
        "affect export --csv",
        "affect export --json",
        "affect eval --at 1d 0:30:00 'anger(mara, p1) * 2'",
        "affect history mara --svg -",
        "affect trace pardon.yaml --who mara --every 6h",
        "affect digest",
    ]
    for designer in both:
        designer.environment["AFFECT_WORLD"] = "port"
    for line in lines:
        arguments = shlex.split(line)[1:]
        assert windows.out(*arguments) == linux.out(*arguments), line


@pytest.mark.parametrize(
    "line",
    [
        "list --wrold x",
        "list --json=1",
        "list --world",
        "test .. --help",
        "check .",
        "check no.yaml",
    ],
)
def test_mistakes_get_the_same_answers_as_on_linux(windows, linux, line):
    assert windows.run(*line.split()) == linux.run(*line.split())


def test_an_unknown_host_gets_our_words_and_not_those_of_the_users_language(windows, linux):
    """No resolver is asked about a name with an empty part."""
    errors = [each.failure("worlds", "--server", "a..b:1") for each in (windows, linux)]
    assert errors[0].splitlines()[0] == errors[1].splitlines()[0]


def test_every_story_passes(windows):
    stories = ROOT / "tests/stories"
    out = windows.out("test", windows_path(stories), "--junit", "Übersicht.xml")
    played = re.search(r"(\d+) passed, 0 failed", out)
    assert int(played[1]) >= len(list(stories.rglob("*.yaml")))
    assert (windows.folder / "Übersicht.xml").read_text("utf-8").count("<testcase") >= int(
        played[1]
    )


def test_paths_may_have_drives_backslashes_and_any_letters(windows):
    far = windows.write("weit weg/gäste.csv", "name\nbob\n")
    windows.write("Städte/leute/李.csv", "name;label\nann;Änn\n")
    windows.write("Städte/köln.yaml", f"cast:\n  - leute\\李.csv\n  - {windows_path(far)}\n")
    assert windows.out("check", "Städte\\köln.yaml") == "Städte\\köln.yaml: ok, 2 characters\n"
    windows.write("Städte/leute/李.csv", "name;labl\n")
    assert windows.failure("check", "Städte\\köln.yaml").startswith("Städte\\leute\\李.csv:1:2: ")


def test_a_world_is_named_for_its_file_and_not_its_folder(windows, daemon):
    path = windows.write("v1.2/harbour.yaml", "characters: {ann: {}}")
    assert windows.use(daemon).out("apply", windows_path(path)).startswith("created harbour: ")


def test_wildcards_and_folders_give_files_in_order(windows):
    long_name = "李" * 80
    for name in ("10", "9", "deep/1", ".hidden", long_name):
        windows.write(f"my stories/{name}.yaml", "steps: [expect: true]")
    windows.write("my stories/notes.txt", "{")
    (windows.folder / "my stories/deep/up").symlink_to("..")

    def played(argument):
        return re.findall(r"ok +(.*)", windows.out("test", argument))

    assert played("my stories\\*.yaml") == ["9", "10", long_name]
    assert played('.\\my stories"') == ["9", "10", "1", long_name]
    assert "no file matches *.yml" in windows.failure("check", "*.yml")


def test_other_arguments_keep_their_stars(inn):
    inn.write("raid1", "")
    secret = inn.out("token", "create", "ops", "--role", "admin").strip()
    inn.environment["AFFECT_TOKEN"] = secret
    inn.out("token", "create", "shard", "--role", "game", "--worlds", "raid*")
    assert re.search(
        r"shard +game +\d{4}-\d\d-\d\d \d\d:\d\d UTC +raid\*", inn.out("token", "list")
    )


def test_files_from_powershell_and_excel(windows):
    windows.write("inn.yaml", "cast: cast.csv\n", "utf-16")
    windows.write("cast.csv", "name\nJörg\n😀\n", "utf-16")
    assert "2 characters" in windows.out("check", "inn.yaml")
    windows.write("cast.csv", "name\nJörg\n", "cp1252")
    assert re.match('cast.csv:2:1: .*"CSV UTF-8"', windows.failure("check", "inn.yaml"))


def test_wrong_quotes_get_advice_and_send_nothing(inn, daemon):
    digest = daemon.affect("digest")
    status, _, errors = inn.type("affect send \"{wait: 1d}\" '{wait: 1d}'")
    assert status == 2 and "use double ones" in errors
    assert "use quotes" in inn.failure("send", "-encodedCommand", "dwBhAGkAdAA=")
    assert daemon.affect("digest") == digest


def test_what_needs_linux_says_so(inn, daemon):
    assert "only in the Linux command" in inn.failure("load", "--seconds", "1")
    inn.write("one.yaml", "steps: [expect: true]")
    assert "Linux" in inn.failure("test", "one.yaml", "--daemon")
    inn.out("backup", "all.backup")
    assert "Linux" in inn.failure("restore", "all.backup", "--as", "copy")
    daemon.stop()
    assert "WSL" in inn.failure("worlds")


def test_a_save_goes_both_ways_with_its_digest(inn, daemon, daemons):
    inn.out("send", THEFT, "{wait: 1h}")
    digest, other = daemon.affect("digest"), daemons()
    inn.out("save", "Spielstände.save")
    other.affect("restore", inn.folder / "Spielstände.save")
    assert other.affect("digest") == digest
    other.affect("save", inn.folder / "back.save")
    save = (inn.folder / "back.save").read_bytes()
    assert b"\x1a" in save and b"\n" in save
    for source in ("back.save", "-"):
        daemon.affect("drop", "inn", "--yes")
        inn.out("restore", source, stdin=save if source == "-" else b"")
        assert daemon.affect("digest") == digest


def test_a_file_is_replaced_only_when_asked(inn):
    path = inn.write("inn.save", "old")
    assert "--overwrite" in inn.failure("save", "inn.save")
    assert path.read_bytes() == b"old"
    inn.out("save", "inn.save", "--overwrite")
    assert path.stat().st_size > 100
    for name in ("nul", "10:30.save"):
        assert "no plain file" in inn.failure("save", name, "--overwrite")
    assert "No such file" in inn.failure("save", "none\\inn.save")
    assert list(inn.folder.iterdir()) == [path]


def test_send_reads_many_lines(inn):
    steps = f"{THEFT}\r\n".encode() * 5000
    assert json.loads(inn.out("send", "-", "--json", stdin=steps))["applied"] == 5000


def test_send_answers_while_stdin_stays_open(inn):
    with inn.start("send", "-", bufsize=0) as sender:
        sender.stdin.write(b"{act: stael, by: p1, to: ann}\r\n")
        assert sender.stderr.readline().startswith(b"stdin:1:")
    assert sender.returncode == 1


def test_watch_prints_at_once_and_ends_at_ctrl_c(inn, daemon):
    with inn.start("watch", "--when", "anger(Jörg) > 0", "--seconds", "100") as watcher:
        assert b"false" in watcher.stdout.readline()
        daemon.affect("send", THEFT)
        assert b"true" in watcher.stdout.readline()
        watcher.send_signal(signal.SIGINT)
        watcher.wait(30)


def test_ctrl_c_leaves_a_whole_recording(inn, daemon, eventually):
    with inn.start("record", "abend.yaml", "--seconds", "100") as recorder:
        eventually((inn.folder / "abend.yaml").exists)
        daemon.affect("send", THEFT)
        recorder.send_signal(signal.SIGINT)
        assert recorder.communicate(timeout=30) == (b"wrote abend.yaml: 1 event\n", b"")
    assert recorder.returncode == 0
    assert "1 passed" in inn.out("test", "abend.yaml")


def test_mcp_answers_each_line_as_it_comes(inn):
    scene = {"steps": [{"act": "steal", "by": "李雷", "to": "Jörg"}], "who": "Jörg", "of": "李雷"}
    calls = [
        ("initialize", {"protocolVersion": "2025-06-18", "capabilities": {}}),
        ("tools/call", {"name": "try_scene", "arguments": scene}),
    ]
    with inn.start("mcp", bufsize=0) as server:
        for method, params in calls:
            call = {"jsonrpc": "2.0", "id": method, "method": method, "params": params}
            server.stdin.write(json.dumps(call, ensure_ascii=False).encode() + b"\r\n")
            result = json.loads(server.stdout.readline())["result"]
    assert server.returncode == 0
    assert not result.get("isError") and "stole" in result["content"][0]["text"]


def test_a_console_takes_and_shows_any_letters(windows):
    ours, theirs = pty.openpty()
    tty.setraw(theirs)  # Or Linux would take the Ctrl+Z that ends the input.
    shown = b""
    with windows.start("test", "-", streams=dict.fromkeys(PIPES, theirs)) as process:
        os.close(theirs)
        os.write(ours, "{story: Jörg, steps: [expect: true]}\r\x1a\r".encode())
        with suppress(OSError):  # The end of a terminal is an error.
            while select.select([ours], [], [], 30)[0]:
                shown += os.read(ours, 4096)
        os.close(ours)
    text = re.sub(r"\x1b\[(\?25[hl]|K|\d*C)|\s", "", shown.decode())
    assert process.returncode == 0 and "\x1b[32mok\x1b[0mJörg1passed" in text
