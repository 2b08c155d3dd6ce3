"""libaffect by itself: the zip for Windows under Wine, and the builds for Linux. See `run`."""

import os
import re
import shutil
import ssl
import subprocess
from pathlib import Path

import pytest
from manual import DOCS, blocks, commands
from programs import BIN, ROOT, Daemon

HERE = Path(__file__).parent
OUT = Path(os.environ["AFFECT_OUT"])
ZIP = Path(os.environ["AFFECT_WINDOWS"])
VILLAGE = ZIP / "share/affectd/scenes/village.yaml"
THEFT = ZIP / "share/affectd/examples/theft.c"
STRICT = ["-Wall", "-Wextra", "-Werror", "-pedantic"]
CC, CXX = "x86_64-w64-mingw32-gcc-posix", "x86_64-w64-mingw32-g++-posix"
long_form = pytest.mark.skipif("AFFECT_SHORT" in os.environ, reason="in the long form")


def run(*command, status=0, cwd=None, **variables):
    done = subprocess.run(
        command, cwd=cwd, env=os.environ | variables, capture_output=True, text=True, timeout=120
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done.stderr if status else done.stdout


def link(compiler, folder, *arguments):
    """A program, with only the DLL beside it."""
    shutil.copy(ZIP / "bin/affect.dll", folder)
    program = folder / "game.exe"
    library = [f"-I{ZIP}/include", f"-L{ZIP}/lib", ZIP / "lib/affect.lib"]
    run(compiler, *STRICT, *arguments, *library, "-static", "-o", program)
    return program


def write_files(page, folder):
    """Returns what the page says that they print."""
    found = list(blocks(DOCS / "engines" / page))
    for block in found:
        if block.file:
            (folder / block.file).write_text(block.text)
    shutil.copy(VILLAGE, folder)
    return [pair for block in found if block.language == "console" for pair in commands(block)]


def check_theft(daemon, *program, **variables):
    daemon.apply(VILLAGE.read_text())
    before, after = run(*program, daemon.address, **variables).splitlines()
    assert float(after.split()[-1]) > float(before.split()[-1]) == 1


@pytest.mark.parametrize("name", ["affect.dll", "affect.exe"])
def test_it_needs_only_what_windows_has(name):
    listing = run("x86_64-w64-mingw32-objdump", "-p", ZIP / "bin" / name)
    needed = set(re.findall(r"DLL Name: (\w+)", listing.lower(), re.I))
    own = "advapi32 bcrypt crypt32 kernel32 msvcrt shell32 shlwapi user32 ws2_32"
    assert "kernel32" in needed and needed <= set(own.split())


def test_the_zip_has_the_licences_and_the_sources_that_they_ask_for():
    licences = ZIP / "share/affectd/licences"
    built = {path.stem[3:] for path in (OUT / "windows/dependencies/lib").glob("lib*.a")}
    for name in built - {"cmocka", "crypto"}:
        assert list(licences.glob(f"*{name.split('-')[0]}*/[cC][oO][pP]*")), name
    for source in "libcsv/*.orig.tar.*", "libunistring/*.orig.tar.*":
        assert list(licences.glob(source))


def symbols(archive, kind):
    return set(re.findall(rf" {kind} (\w+)", run("x86_64-w64-mingw32-nm", archive)))


def test_the_engine_takes_from_mingw_only_the_maths_that_is_exact():
    exact = r"(__\w+|ceil|copysign|f(abs|loor|max|min|mod|rexp)|ldexp|l*r(int|ound)|sqrt|trunc)f?"
    header = run(CC, "-E", "-include", "math.h", "-xc", os.devnull)
    declared = re.findall(r"(\w+) *\((?:double|float)\b", header)
    used = symbols(OUT / "windows/core/libaf_core.a", "U") & set(declared)
    assert used
    assert not {name for name in used if not re.fullmatch(exact, name)}


def test_it_builds_in_a_folder_whose_name_has_a_space(tmp_path):
    (tmp_path / "My Games").symlink_to(ROOT)
    options = [f"-DAFFECT_BUNDLE={OUT}/windows/dependencies", "-DAFFECT_TLS=OFF", "-GNinja"]
    toolchain = ROOT / "deploy/windows/toolchain.cmake"
    run("cmake", "-S", tmp_path / "My Games", "-B", tmp_path, "--toolchain", toolchain, *options)
    run("ninja", "-C", tmp_path, "proto/CMakeFiles/af_wire.dir/windows/libc.c.obj")


def test_git_for_windows_leaves_the_line_ends_of_the_scripts_alone():
    if not (ROOT / ".git").exists():
        pytest.skip("this is no clone")
    checkout = "git -c core.autocrlf=true cat-file --filters HEAD:deploy/standalone/build"
    script = subprocess.check_output(checkout.split(), cwd=ROOT)
    assert script.startswith(b"#!/bin/bash\n")


def test_the_page_for_windows_gets_to_a_price(tmp_path):
    *steps, (program, printed) = write_files("windows.md", tmp_path)
    toolchain = str(ROOT / "deploy/windows/toolchain.cmake")
    for step, _ in steps:
        step = step.replace("C:/affect", str(ZIP))
        run(*step.split(), cwd=tmp_path, CMAKE_TOOLCHAIN_FILE=toolchain, CMAKE_GENERATOR="Ninja")
    assert run("wine", program, cwd=tmp_path).strip() == printed


@pytest.mark.parametrize("server", ["local", "daemon"])
def test_the_class_of_the_page_for_unreal_plays_the_village(tmp_path, daemon, server):
    [(_, printed)] = write_files("unreal.md", tmp_path)
    game = link(CXX, tmp_path, "-std=c++17", "-fno-exceptions", "-fno-rtti", tmp_path / "main.cpp")
    address = daemon.address if server == "daemon" else server
    assert run("wine", game, address, cwd=tmp_path).strip() == printed


def test_the_example_plays_on_a_daemon_or_says_why_not(tmp_path, daemon):
    game = link(CC, tmp_path, "-std=c11", THEFT)
    check_theft(daemon, "wine", game)
    daemon.stop()
    assert "Connection refused" in run("wine", game, daemon.address, status=1)


@pytest.mark.parametrize("lean", [[], ["-DWIN32_LEAN_AND_MEAN", "-DUNICODE"]])
@pytest.mark.parametrize("order", [1, -1])
def test_cpp_takes_the_headers_beside_windows_h(tmp_path, lean, order):
    headers = ["windows.h", "time.h", "affect/affect.h", "affect/engine.h"][::order]
    (tmp_path / "a.cpp").write_text("".join(f"#include <{name}>\n" for name in headers))
    run(CXX, "-std=c++11", *STRICT, *lean, f"-I{ZIP}/include", "-fsyntax-only", tmp_path / "a.cpp")


def test_no_name_in_the_headers_is_a_macro_of_windows(tmp_path):
    def macros(*headers):
        (tmp_path / "a.cpp").write_text("".join(f"#include <{name}>\n" for name in headers))
        defined = run(CXX, "-E", "-dM", tmp_path / "a.cpp")
        return set(re.findall(r"^#define ([A-Za-z]\w*)", defined, re.M))

    text = "".join(path.read_text() for path in (ZIP / "include/affect").rglob("*.h"))
    names = set(re.findall(r"\w+", re.sub(r'/\*.*?\*/|"[^"\n]*"', "", text, flags=re.S)))
    theirs = macros("winsock2.h", "windows.h", "time.h") - macros("stdlib.h", "stdbool.h")
    assert "near" in theirs and not names & theirs


def test_clang_as_msvc_compiles_links_and_runs(tmp_path):
    for name in "assert.h", "stdlib.h":
        (tmp_path / name).touch()
    target = ["--target=x86_64-pc-windows-msvc", "-ffreestanding", "-D__attribute__(x)=@"]
    folders = [f"-I{ZIP}/include", f"-I{tmp_path}"]
    run("clang", *target, *STRICT, *folders, "-O1", "-c", HERE / "msvc.cpp", cwd=tmp_path)
    libraries = [ZIP / "lib/affect.lib", run(CC, "-print-file-name=libkernel32.a").strip()]
    options = ["/nodefaultlib", "/entry:start", "/subsystem:console"]
    run("lld-link", *options, "msvc.o", *libraries, cwd=tmp_path)
    shutil.copy(ZIP / "bin/affect.dll", tmp_path)
    run("wine", tmp_path / "msvc.exe")


def check_german(tmp_path, daemon, *program, **variables):
    price = run(*program, VILLAGE, tmp_path / "village.save", **variables)
    run(BIN / "affect", "restore", tmp_path / "village.save", AFFECT_SERVER=daemon.address)
    assert re.fullmatch(r"2,7\d+\n", price), "the game's own printf keeps its comma"
    restored = 2.5 * daemon.number("price(baker, p1)")
    assert restored == pytest.approx(float(price.replace(",", ".")), abs=1e-5)


def test_a_german_game_on_windows_makes_a_save_for_a_daemon(tmp_path, daemon):
    check_german(tmp_path, daemon, "wine", link(CC, tmp_path, HERE / "german.c"))


def test_without_the_engine_it_needs_three_libraries(tmp_path, daemon):
    listing = run("readelf", "--dynamic", OUT / "client/clients/c/libaffect.so")
    needed = set(re.findall(r"NEEDED.*\[lib([\w-]+)", listing))
    assert needed - {"c", "m"} == {"protobuf-c", "unistring", "ssl", "crypto"}
    check_theft(daemon, OUT / "client/bin/theft")
    assert "without the engine" in run(OUT / "client/bin/theft", "local", status=1)


@long_form
def test_the_linux_bundle_needs_only_libc_and_serves_a_german_game(tmp_path, daemon):
    run("unzip", next(OUT.glob("linux/affect-*.zip")), cwd=tmp_path)
    [library] = tmp_path.glob("affect-*/lib*/libaffect.so")
    needed = set(re.findall(r"NEEDED.*\[lib([\w-]+)", run("readelf", "--dynamic", library)))
    assert needed <= {"c", "m"}
    game = tmp_path / "game"
    run("cc", *STRICT, HERE / "german.c", f"-I{library.parents[1]}/include", library, "-o", game)
    run("localedef", "-i", "de_DE", "-f", "UTF-8", tmp_path / "de_DE.UTF-8")
    check_german(tmp_path, daemon, game, LOCPATH=str(tmp_path), LD_LIBRARY_PATH=str(library.parent))


@long_form
def test_tls_trusts_the_roots_of_windows(tmp_path):
    new = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out chain.pem"
    run("openssl", *new.split(), "-addext", "subjectAltName=DNS:localhost", cwd=tmp_path)
    (tmp_path / "root.der").write_bytes(
        ssl.PEM_cert_to_DER_cert((tmp_path / "chain.pem").read_text())
    )
    daemon = Daemon(tmp_path).start()
    try:
        daemon.apply(VILLAGE.read_text())
        daemon.stop()
        daemon.options = ["--tls-certificate", tmp_path / "chain.pem"]
        daemon.options += ["--tls-key", tmp_path / "key.pem"]
        server = daemon.start().address.replace("127.0.0.1", "tls://localhost")
        game = link(CC, tmp_path, THEFT)
        assert "not signed by a trusted authority" in run("wine", game, server, status=1)
        run(CC, HERE / "trust_windows.c", "-lcrypt32", "-o", tmp_path / "trust.exe")
        run("wine", "trust.exe", cwd=tmp_path)
        assert "the baker feels" in run("wine", game, server)
    finally:
        daemon.stop()
