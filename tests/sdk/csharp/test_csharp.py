"""The C# SDK, from its installed package: the codec, the example, and player/Checks.cs."""

import itertools
import re
import subprocess
from pathlib import Path

import pytest
from google.protobuf import descriptor_pb2
from players import self_signed
from programs import BIN

ROOT = Path(__file__).resolve().parents[3]
BUILT = ROOT / "build-sdk" / "csharp"
Field = descriptor_pb2.FieldDescriptorProto
SAMPLES = {
    Field.TYPE_UINT32: ["4294967295", "0", "128"],
    Field.TYPE_UINT64: ["18446744073709551615", "0", "127"],
    Field.TYPE_INT64: ["-9223372036854775808", "0", "-1"],
    Field.TYPE_BOOL: ["true", "false", "true"],
    Field.TYPE_FLOAT: ["-0.3", "0", "3e38"],
    Field.TYPE_DOUBLE: ["0.1", "0", "-1e300"],
    Field.TYPE_STRING: ['"Zoë 🦊"', '""', f'"{"x" * 200}"'],
    Field.TYPE_BYTES: [r'"\000\377"', '""', '"z"'],
    Field.TYPE_ENUM: ["1", "0", "300"],
}


def run(*command, input=None):
    done = subprocess.run(command, input=input, capture_output=True, timeout=120)
    assert done.returncode == 0, done.stderr.decode()
    return done.stdout


def protoc(*options, input=None):
    return run("protoc", "-I", ROOT / "proto", *options, "affect/v1/protocol.proto", input=input)


def recode(*lines):
    text = "".join(f"{name} {data.hex()}\n" for name, data in lines)
    return run(BUILT / "player", "check", "codec", "127.0.0.1:1", input=text.encode()).splitlines()


def sample(types, message, turn):
    """Every field in text format, but for each oneof only the one whose turn it is."""
    for field in message.field:
        if field.HasField("oneof_index"):
            rivals = [f for f in message.field if f.HasField("oneof_index")]
            rivals = [f for f in rivals if f.oneof_index == field.oneof_index]
            if field != rivals[turn % len(rivals)]:
                continue
        for n in range(2 if field.label == Field.LABEL_REPEATED else 1):
            if field.type == Field.TYPE_MESSAGE:
                inner = sample(types, types[field.type_name], turn + n)
                yield f"{field.name} {{ {' '.join(inner)} }}"
            else:
                yield f"{field.name}: {SAMPLES[field.type][(turn + n) % 3]}"


def test_every_field_of_every_message_keeps_protocs_bytes(tmp_path):
    protoc("--include_imports", "-o", tmp_path / "schema")
    files = descriptor_pb2.FileDescriptorSet.FromString((tmp_path / "schema").read_bytes()).file
    messages = [message for file in files for message in file.message_type]
    types = {f".affect.v1.{m.name}": m for m in messages}
    types |= {f".affect.v1.{m.name}.{e.name}": e for m in messages for e in m.nested_type}
    cases = [(m, turn) for m in messages for turn in range(max(3, len(m.field)))]

    # One run of protoc encodes them all, as the fields of one wrapper.
    fields = "".join(f"affect.v1.{m.name} f{i} = {i};" for i, (m, _) in enumerate(cases, 1))
    imports = "".join(f'import "{file.name}";' for file in files)
    (tmp_path / "all.proto").write_text(f'syntax = "proto3"; {imports} message All {{{fields}}}')
    text = " ".join(f"f{i} {{{' '.join(sample(types, *c))}}}" for i, c in enumerate(cases, 1))
    stream = iter(protoc("-I", tmp_path, "--encode=All", "all.proto", input=text.encode()))

    def varint():
        byte = next(stream)
        return byte if byte < 128 else byte - 128 + (varint() << 7)

    encoded = [(m.name, bytes(itertools.islice(stream, varint()))) for m, _ in cases if varint()]
    assert recode(*encoded) == [data.hex().upper().encode() for _, data in encoded]


def test_the_codec_skips_unknown_fields_and_refuses_broken_bytes():
    unknown = bytes.fromhex("f87f01 f97f0000000000000000 fa7f0141 fd7f00000000 0801")
    broken = ["08", "08" + "ff" * 11, "1205", "12ffffffffffffffffff01", "0b", "1202120541"]
    lines = [("Reply", data) for data in [unknown, *map(bytes.fromhex, broken)]]
    assert recode(*lines) == [b"0801"] + [b"broken"] * len(broken)


@pytest.fixture(params=["daemon", "local"])
def server(request, monkeypatch):
    if request.param == "daemon":
        return request.getfixturevalue("daemon").address
    monkeypatch.setenv("LD_LIBRARY_PATH", str(BIN.parent / "clients/c"))
    return "local"


def test_the_readmes_example_runs_from_the_package(server):
    folder = ROOT / "clients" / "csharp"
    assert (folder / "example" / "Program.cs").read_text() in (folder / "README.md").read_text()
    printed = run(BUILT / "example", server).decode()
    assert printed.startswith("angry: False\n") and "angry: True\n" in printed
    assert int(re.search(r"costs Robin (\d+) coins", printed)[1]) > 10
    assert "smith remembers that robin stole" in printed


@pytest.mark.parametrize("check", ["parts", "frames", "calls", "unheard"])
def test_the_client_passes_its_check_of(server, check):
    run(BUILT / "player", "check", check, server)


def test_dispose_sends_what_is_queued(daemon):
    run(BUILT / "player", "check", "dispose", daemon.address)


def test_mono_trusts_the_manuals_certificate(secure_daemon, tmp_path):
    certificate, key = self_signed(tmp_path, "daemon", "localhost")
    server = secure_daemon(certificate, key).start().address.replace("127.0.0.1", "localhost")
    assert run("mono", BUILT / "mono/Game.exe", server, certificate) == b"3\n"


def test_a_subscription_learns_who_went_during_an_outage(daemon):
    address = daemon.address
    command = ["timeout", "120", BUILT / "player", "check", "outage", address]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as player:
        assert player.stdout.readline() == "live\n"
        daemon.stop()
        assert player.stdout.readline() == "kept 2\n"
        daemon.address = "127.0.0.1:0"
        daemon.start().apply("{world: w, characters: {ann: {}}}", "--allow-drop")
        daemon.stop()
        daemon.address = address
        daemon.start()
    assert player.returncode == 0
