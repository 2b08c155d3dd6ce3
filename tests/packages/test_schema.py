"""The installed schema, through protoc's own generators and each language's compiler."""

import re
from pathlib import Path

import pytest
from installed import run

POSIX_HEADERS = """arpa/inet dirent errno fcntl limits math netdb poll pthread signal stdio stdlib
    sys/ioctl sys/mman sys/socket sys/stat sys/time sys/wait syslog termios time unistd""".split()
WINDOWS_HEADERS = Path("/usr/share/mingw-w64/include")

CPP = """
int main() {
    affect::v1::Request request;
    request.mutable_apply()->mutable_definition()->set_clock(affect::v1::CLOCK_REALTIME_);
    for (char byte : request.SerializeAsString())
        printf("%02x", byte);
}
"""
JAVA = """
import affect.v1.*;

class Game {
    public static void main(String[] arguments) {
        var apply = Apply.newBuilder();
        apply.getDefinitionBuilder().setClock(Clock.CLOCK_REALTIME_);
        for (byte each : Request.newBuilder().setApply(apply).build().toByteArray())
            System.out.printf("%02x", each);
    }
}
"""
GO = """
package main

import (
    "affect/v1"
    "fmt"

    "google.golang.org/protobuf/proto"
)

func main() {
    world := &affectv1.Definition{Clock: affectv1.Clock_CLOCK_REALTIME_}
    apply := &affectv1.Apply{Definition: world}
    bytes, _ := proto.Marshal(&affectv1.Request{Kind: &affectv1.Request_Apply{Apply: apply}})
    fmt.Printf("%x", bytes)
}
"""
ENCODED = "32040a021801"  # apply { definition { clock: 1 } }


@pytest.fixture
def generate(prefix):
    def generate_into(folder, language):
        schema = prefix / "share/affectd/proto"
        folder.mkdir(exist_ok=True)
        run("protoc", "-I", schema, f"--{language}_out={folder}", *schema.rglob("*.proto"))
        return sorted(folder.glob("affect/v1/*"))

    return generate_into


def test_cpp_compiles_after_the_posix_headers(generate, tmp_path):
    sources = [path for path in generate(tmp_path, "cpp") if path.suffix == ".cc"]
    includes = [f"{name}.h" for name in [*POSIX_HEADERS, "affect/v1/protocol.pb"]]
    (tmp_path / "game.cpp").write_text("".join(f"#include <{path}>\n" for path in includes) + CPP)
    flags = run("pkg-config", "--cflags", "--libs", "protobuf").split()
    run("c++", "-I", tmp_path, tmp_path / "game.cpp", *sources, *flags, "-o", tmp_path / "game")
    assert run(tmp_path / "game") == ENCODED


def test_no_cpp_name_is_a_macro_of_windows(generate, tmp_path):
    headers = [path.read_text() for path in generate(tmp_path, "cpp") if path.suffix == ".h"]
    names = set(re.findall(r"\w+", re.sub(r"//.*|std::\w+(<\w+>::\w+)?", "", "".join(headers))))
    (tmp_path / "all.cpp").write_text(
        "#include <winsock2.h>\n#include <windows.h>\n#include <time.h>\n"
    )
    compilers_own = run("cc", "-print-file-name=include").strip()
    windows = ["-nostdinc", "-D_WIN32", "-D_WIN64", "-isystem", WINDOWS_HEADERS]
    defined = run("c++", "-E", "-dM", *windows, "-isystem", compilers_own, tmp_path / "all.cpp")
    macros = set(re.findall(r"^#define ([A-Za-z]\w*)", defined, re.M))
    assert "GetMessage" in macros
    assert not names & macros


def test_java_has_a_class_for_each_message(generate, tmp_path):
    (tmp_path / "Game.java").write_text(JAVA)
    classes = ["-cp", f"/usr/share/java/protobuf.jar:{tmp_path}"]
    run("javac", *classes, *generate(tmp_path, "java"), tmp_path / "Game.java")
    assert run("java", *classes, "Game") == ENCODED


def test_go_needs_no_options(generate, tmp_path):
    generate(tmp_path / "src", "go")
    (tmp_path / "game.go").write_text(GO)
    variables = {"GO111MODULE": "off", "GOPATH": f"{tmp_path}:/usr/share/gocode"}
    printed = run("go", "run", tmp_path / "game.go", GOCACHE=str(tmp_path / "cache"), **variables)
    assert printed == ENCODED
