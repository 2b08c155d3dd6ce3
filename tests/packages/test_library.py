"""libaffect, as a game's build finds it."""

import re

import pytest
from installed import ROOT, run

EXAMPLE = "share/affectd/examples/theft.c"
STRICT = ["-Wall", "-Wextra", "-Werror", "-pedantic"]


@pytest.fixture
def check_theft(prefix, daemon):
    def check(program, is_shared, libraries=""):
        village = prefix / "share/affectd/scenes/village.yaml"
        run(prefix / "bin/affect", "apply", village, AFFECT_SERVER=daemon.tcp)
        before, after = run(program, daemon.tcp, LD_LIBRARY_PATH=str(libraries)).splitlines()
        assert float(after.split()[-1]) > float(before.split()[-1])
        assert ("[libaffect.so.0.2]" in run("readelf", "--dynamic", program)) == is_shared
        run(prefix / "bin/affect", "drop", "village", "--yes", AFFECT_SERVER=daemon.tcp)

    return check


def libraries_of(prefix):
    return next(prefix.rglob("libaffect.a")).parent


def flags(prefix, *options):
    path = str(libraries_of(prefix) / "pkgconfig")
    return run("pkg-config", "--cflags", "--libs", *options, "affect", PKG_CONFIG_PATH=path).split()


def test_pkg_config_links_the_shared_library(either, tmp_path, check_theft):
    run("cc", "-std=c11", *STRICT, either / EXAMPLE, *flags(either), "-o", tmp_path / "game")
    check_theft(tmp_path / "game", True, libraries_of(either))


def test_pkg_config_links_the_static_library(deb, tmp_path, check_theft):
    static = [flag.replace("-laffect", "-l:libaffect.a") for flag in flags(deb, "--static")]
    run("cc", deb / "usr" / EXAMPLE, *static, "-o", tmp_path / "game")
    check_theft(tmp_path / "game", False)


def test_cpp_can_use_it(prefix, tmp_path, check_theft):
    source = tmp_path / "game.cpp"
    keyword = "AfTagged tag = AF_TAGGED__INIT; const char *whose = tag.for_;\n"
    source.write_text((prefix / EXAMPLE).read_text() + keyword)
    run("c++", "-std=c++11", *STRICT, source, *flags(prefix), "-o", tmp_path / "game")
    check_theft(tmp_path / "game", True, libraries_of(prefix))


def test_find_package_gives_both_libraries(prefix, tmp_path, check_theft):
    options = [f"-DCMAKE_PREFIX_PATH={prefix}", f"-DEXAMPLE={prefix / EXAMPLE}"]
    run("cmake", "-GNinja", "-S", ROOT / "tests/packages/game", "-B", tmp_path, *options)
    run("cmake", "--build", tmp_path)
    check_theft(tmp_path / "shared", True)
    check_theft(tmp_path / "static", False)


def test_it_exports_its_api_and_the_messages_alone(prefix):
    listing = run("nm", "--dynamic", "--defined-only", libraries_of(prefix) / "libaffect.so")
    exported = {line.split()[-1] for line in listing.splitlines()}
    header = "".join((prefix / f"include/affect/{n}.h").read_text() for n in ("affect", "engine"))
    declared = set(re.findall(r"^(?!typedef)\w.*?\b(af_\w+)\(", header, re.M))
    helpers = {name for name in exported if re.match(r"af_(arena_|word_|\w+__)", name)}
    assert exported - helpers == declared
    assert {"af_event__descriptor", "af_event__pack", "af_arena_free"} <= helpers


def test_a_game_without_a_daemon_plays_as_its_page_says(either, tmp_path, daemon):
    page = (ROOT / "docs/engines/in-process.md").read_text()
    source, game = either / "share/affectd/examples/alone.c", tmp_path / "alone"
    run("cc", "-std=c11", *STRICT, source, *flags(either), "-o", game)
    libraries = str(libraries_of(either))
    printed = [run("env", "-C", tmp_path, game, LD_LIBRARY_PATH=libraries) for _ in range(2)]
    assert [line.strip() for line in printed] == re.findall(r"\$ ./alone\n(.*)", page)

    run(either / "bin/affect", "restore", tmp_path / "village.save", AFFECT_SERVER=daemon.tcp)
    price = run(either / "bin/affect", "eval", "price(baker, thief)", AFFECT_SERVER=daemon.tcp)
    assert float(price) == pytest.approx(float(printed[1].split()[-1]), abs=0.02)
