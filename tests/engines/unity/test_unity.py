"""The Unity package, packed by the commands of its page and unpacked outside the checkout."""

import os
import re
import shutil
import subprocess
import tarfile
from pathlib import Path

import pytest
import yaml
from manual import DOCS, blocks, commands
from programs import BIN, ROOT
from project import DOTNET, Project
from terminal import TCP, terminal_in

LIBRARY = BIN.parent / "clients/c/libaffect.so"
WINDOWS_DOTNET = os.environ.get("AFFECT_WINDOWS_DOTNET")  # The long form has it.
PAGE = list(blocks(DOCS / "engines/unity.md"))
PLAYER = "Library/Player.exe"
long = pytest.mark.skipif(not WINDOWS_DOTNET, reason="it is in the long form")


def shown(language):
    return [block.text for block in PAGE if block.language == language]


def pack(folder, *options):
    printed = subprocess.check_output([ROOT / "clients/unity/pack", folder, *options], text=True)
    return Path(printed.strip())


def files_in(tarball):
    with tarfile.open(tarball) as tar:
        return {entry.name: tar.extractfile(entry).read() for entry in tar}


@pytest.fixture(scope="module")
def tarball(tmp_path_factory):
    if not WINDOWS_DOTNET:
        return pack(tmp_path_factory.mktemp("packages"), "--linux", LIBRARY)
    printed = subprocess.check_output(["bash", "-ec", shown("sh")[0]], cwd=ROOT, text=True)
    return ROOT / printed.splitlines()[-1]


@pytest.fixture(scope="module")
def project(tarball, tmp_path_factory):
    made = Project(tmp_path_factory.mktemp("My Game"), tarball)
    (made.folder / "Assets/Saves.cs").write_text(shown("csharp")[1])
    made.build()
    return made


@pytest.fixture
def plugins(project):
    return {"LD_LIBRARY_PATH": str(project.package / "Plugins/Linux/x86_64")}


def count_tests(project):
    return sum(file.read_text().count("[Test]") for file in project.package.glob("Tests/*/*.cs"))


def test_the_page_shows_the_sample_and_what_it_prints(project, plugins):
    assert (project.folder / "Assets/Village.cs").read_text() == shown("csharp")[0]
    assert project.run("mono", PLAYER, "play", "local", **plugins) == shown("text")[0]


def test_the_sample_prints_the_same_from_a_daemon_and_needs_no_plugin(project):
    (start,) = [block for block in PAGE if block.language == "console"]
    with terminal_in(project.folder) as terminal:
        for command, printed in commands(start):
            assert terminal.run(command) == (0, printed)
        assert project.run("mono", PLAYER, "play", terminal.addresses[TCP]) == shown("text")[0]


def test_the_pages_script_saves_and_loads(project, plugins):
    assert project.run("mono", PLAYER, "save", **plugins) == "robbed True\nloaded False\n"


def test_a_missing_plugin_is_named(project):
    printed = project.run("mono", PLAYER, "play", "local", status=1)
    assert re.match(r"Unavailable: .*needs the native library.*libaffect\.so", printed)


def test_the_packages_tests_pass_on_mono(project, plugins, daemon):
    command = ["nunit-console", "-nologo", "-noshadow", "-domain=None", "Library/Affect.Tests.dll"]
    printed = project.run(*command, AFFECT_TEST_SERVER=daemon.address, **plugins)
    assert f"Tests run: {count_tests(project)}, Errors: 0, Failures: 0" in printed


def test_all_that_unity_sees_has_a_meta_file_and_a_guid_of_its_own(project):
    paths = [path for path in project.package.rglob("*") if "~" not in str(path)]
    metas = {path: yaml.safe_load(path.read_text()) for path in paths if path.suffix == ".meta"}
    assert {path.with_suffix("") for path in metas} == set(paths) - set(metas)
    assert len({meta["guid"] for meta in metas.values()}) == len(metas)

    # Every scene with the component holds this.
    host = metas[project.package / "Runtime/Unity/AffectHost.cs.meta"]
    assert host["guid"] == "42092cf724559509530d920d70949825"

    plugin = metas[project.package / "Plugins/Linux/x86_64/libaffect.so.meta"]["PluginImporter"]
    enabled = [each["first"] for each in plugin["platformData"] if each["second"]["enabled"]]
    assert enabled == [{"Editor": "Editor"}, {"Standalone": "Linux64"}]


def test_the_wrong_library_is_refused(tmp_path):
    for path in (LIBRARY, tmp_path / "absent.dll"):
        command = [ROOT / "clients/unity/pack", tmp_path / "out", "--windows", path]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == 1 and re.fullmatch(f"pack: .*{path.name}.*\n", done.stderr)
    assert not (tmp_path / "out").exists()


@long
def test_a_package_without_plugins_has_the_same_other_files(tarball, tmp_path):
    whole = files_in(tarball)
    assert "package/Licences~/libunistring/copyright.txt" in whole
    others = {name: whole[name] for name in whole if not re.search("/(Plugins|Licences)", name)}
    assert files_in(pack(tmp_path)) == others


@long
def test_the_packages_tests_pass_on_dotnet(project, plugins, daemon):
    printed = project.run(
        DOTNET / "dotnet", PLAYER, "test", AFFECT_TEST_SERVER=daemon.address, **plugins
    )
    assert printed.count("passed") == count_tests(project)


@long
def test_the_packages_tests_and_the_sample_pass_on_windows(project, daemon, tmp_path, monkeypatch):
    monkeypatch.setenv("WINEPREFIX", str(tmp_path / "wine"))
    monkeypatch.setenv("WINEDEBUG", "-all")
    command = ["wine", WINDOWS_DOTNET, PLAYER]
    assert "affect.dll" in project.run(*command, "play", "local", status=1)
    plugins = {"WINEPATH": str(project.package / "Plugins/Windows/x86_64")}
    assert project.run(*command, "play", "local", **plugins) == shown("text")[0]
    printed = project.run(*command, "test", AFFECT_TEST_SERVER=daemon.address, **plugins)
    assert printed.count("passed") == count_tests(project)


@long
def test_it_needs_no_compiler_at_run_time(project, plugins, tmp_path):
    """IL2CPP has none."""
    system = "mscorlib Facades/netstandard Mono.Security System System.Configuration System.Core"
    for name in [*system.split(), "System.Numerics", "System.Security", "System.Xml"]:
        shutil.copy(f"/usr/lib/mono/4.5/{name}.dll", tmp_path)
    for name in ("Affect.Client.dll", "Affect.Unity.dll", "UnityEngine.dll", "Player.exe"):
        shutil.copy(project.library / name, tmp_path)
    for assembly in list(tmp_path.iterdir()):
        project.run("mono", "--aot=full", assembly, MONO_PATH=str(tmp_path))
    command = ["mono", "--full-aot", tmp_path / "Player.exe", "play", "local"]
    assert project.run(*command, MONO_PATH=str(tmp_path), **plugins) == shown("text")[0]


@long
@pytest.mark.parametrize("how", ["forget", "reload"])
def test_an_engine_that_nobody_disposes_is_freed(project, plugins, how):
    engine, *heap = map(int, project.run("mono", PLAYER, how, **plugins).split())
    assert engine > 4 << 20 and heap[-1] - heap[0] < 2 * engine


@long
@pytest.mark.parametrize("runtime", ["mono", DOTNET / "dotnet"], ids=["mono", "dotnet"])
def test_calls_take_microseconds_and_polls_keep_their_budget(project, plugins, runtime):
    printed = project.run(runtime, PLAYER, "costs", **plugins)
    print(printed)
    us = {name: float(cost) for name, cost in map(str.split, printed.splitlines())}
    assert max(us["idle_poll"], us["queue"], us["eval"], us["deed_and_poll"]) < 200
    assert us["backlog_polls"] > 10 and max(us["backlog_median"], us["followed_median"]) < 1200
