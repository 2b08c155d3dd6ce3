"""Writes the C# message classes: generate.py DESCRIPTOR_SET OUTPUT.cs

DESCRIPTOR_SET comes from protoc --include_source_info. The classes lean on src/Wire.cs.
"""

import html
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from google.protobuf import descriptor_pb2 as pb
from google.protobuf.descriptor_pb2 import FieldDescriptorProto as Field

VARINT, FIXED64, DELIMITED, FIXED32 = 0, 1, 2, 5


@dataclass(frozen=True)
class Type:
    """In `write` and `given`, {} stands for the value."""

    name: str
    wire: int
    read: str
    write: str
    given: str = "{} != 0"
    empty: str = "default"


def integer(name: str) -> Type:
    return Type(name, VARINT, f"({name})r.Varint()", "w.Varint((ulong){})")


SCALARS = {
    Field.TYPE_UINT32: integer("uint"),
    Field.TYPE_UINT64: integer("ulong"),
    Field.TYPE_INT64: integer("long"),
    Field.TYPE_BOOL: Type("bool", VARINT, "r.Varint() != 0", "w.Varint({} ? 1u : 0u)", "{}"),
    Field.TYPE_FLOAT: Type("float", FIXED32, "r.Float()", "w.Float({})"),
    Field.TYPE_DOUBLE: Type("double", FIXED64, "r.Double()", "w.Double({})"),
    Field.TYPE_STRING: Type(
        "string", DELIMITED, "r.Text()", "w.Text({})", "!string.IsNullOrEmpty({})", '""'
    ),
    Field.TYPE_BYTES: Type(
        "byte[]", DELIMITED, "r.Bytes()", "w.Bytes({})", "{}.Length != 0", "Array.Empty<byte>()"
    ),
}


def type_of(field: Field) -> Type:
    name = "V1." + field.type_name.rpartition(".")[2]
    if field.type == Field.TYPE_MESSAGE:
        return Type(name, DELIMITED, f"r.Nested<{name}>()", "w.Nested({})", empty="new()")
    return integer(name) if field.type == Field.TYPE_ENUM else SCALARS[field.type]


def pascal(name: str) -> str:
    return name.title().replace("_", "")


def key(field: Field, wire: int) -> int:
    return int(field.number) << 3 | wire


def put(field: Field, value: str) -> str:
    kind = type_of(field)
    return f"w.Varint({key(field, kind.wire)}); {kind.write.format(value)};"


@dataclass(frozen=True)
class Member:
    declaration: str
    write: str
    read: str


def map_member(name: str, field: Field, entry: pb.DescriptorProto) -> Member:
    keys, values = entry.field
    k, v = type_of(keys), type_of(values)
    return Member(
        f"Dictionary<{k.name}, {v.name}> {name} {{ get; set; }} = new();",
        f"foreach (var e in {name}) {{ int start = w.Begin({key(field, DELIMITED)}); "
        f"{put(keys, 'e.Key')} {put(values, 'e.Value')} w.End(start); }}",
        f"case {key(field, DELIMITED)}: {{ {k.name} k = {k.empty}; {v.name} v = {v.empty}; "
        "for (int outer = r.Enter(); r.Within(outer);) { ulong part = r.Varint(); "
        f"if (part == {key(keys, k.wire)}) k = {k.read}; "
        f"else if (part == {key(values, v.wire)}) v = {v.read}; else r.Skip(part); }} "
        f"{name}[k] = v; break; }}",
    )


def list_member(name: str, field: Field) -> Member:
    kind = type_of(field)
    write = f"foreach (var e in {name}) {{ {put(field, 'e')} }}"
    read = f"case {key(field, kind.wire)}: {name}.Add({kind.read}); break;"
    if kind.wire != DELIMITED:  # Numbers are packed.
        write = (
            f"if ({name}.Count != 0) {{ int start = w.Begin({key(field, DELIMITED)}); "
            f"foreach (var e in {name}) {kind.write.format('e')}; w.End(start); }}"
        )
        read += (
            f" case {key(field, DELIMITED)}: for (int outer = r.Enter(); r.Within(outer);) "
            f"{name}.Add({kind.read}); break;"
        )
    return Member(f"List<{kind.name}> {name} {{ get; set; }} = new();", write, read)


def choices(message: pb.DescriptorProto) -> dict[str, list[Field]]:
    """The oneofs that offer a choice. The others only make a field nullable."""
    found: dict[str, list[Field]] = {}
    for field in message.field:
        if field.HasField("oneof_index"):
            found.setdefault(pascal(message.oneof_decl[field.oneof_index].name), []).append(field)
    return {name: fields for name, fields in found.items() if len(fields) > 1}


def member(message: pb.DescriptorProto, field: Field) -> Member:
    name, kind, repeated = pascal(field.name), type_of(field), field.label == Field.LABEL_REPEATED
    if name == message.name:  # C# lets no member share its class's name.
        name = "Items" if repeated else "Amount"
    for entry in message.nested_type:
        if field.type_name.endswith(f".{message.name}.{entry.name}"):
            return map_member(name, field, entry)
    if repeated:
        return list_member(name, field)
    read = f"case {key(field, kind.wire)}: {name} = {kind.read}; break;"
    if not field.HasField("oneof_index") and field.type != Field.TYPE_MESSAGE:
        write = f"if ({kind.given.format(name)}) {{ {put(field, name)} }}"
        return Member(f"{kind.name} {name} {{ get; set; }} = {kind.empty};", write, read)
    access = "get; set;"
    for oneof, fields in choices(message).items():
        if field in fields:
            case, held, this = f"{oneof}Case", f"{oneof}Held", f"{oneof}OneofCase.{name}"
            access = (
                f"get => {case} == {this} ? ({kind.name}?){held} : null; "
                f"set {{ if (value != null) ({case}, {held}) = ({this}, value); "
                f"else if ({case} == {this}) ({case}, {held}) = (0, null); }}"
            )
    write = f"{{ if ({name} is {{ }} e) {{ {put(field, 'e')} }} }}"
    return Member(f"{kind.name}? {name} {{ {access} }}", write, read)


class File:
    def __init__(self, file: pb.FileDescriptorProto) -> None:
        self.file = file
        self.comments = {
            tuple(place.path): " ".join((place.leading_comments + place.trailing_comments).split())
            for place in file.source_code_info.location
        }

    def summary(self, *path: int) -> Iterator[str]:
        """`path` alternates descriptor.proto's field numbers with indexes."""
        if text := self.comments.get(path):
            yield f"/// <summary>{html.escape(text, quote=False)}</summary>"

    def enum(self, index: int, enum: pb.EnumDescriptorProto) -> Iterator[str]:
        yield from self.summary(5, index)
        yield f"public enum {enum.name} {{"
        for i, value in enumerate(enum.value):
            yield from self.summary(5, index, 2, i)
            yield f"{pascal(value.name).removeprefix(enum.name)} = {value.number},"
        yield "}"

    def message(self, index: int, message: pb.DescriptorProto) -> Iterator[str]:
        yield from self.summary(4, index)
        yield f"public sealed partial class {message.name} : Message {{"
        for oneof, fields in choices(message).items():
            cases = ", ".join(f"{pascal(field.name)} = {field.number}" for field in fields)
            yield f"public enum {oneof}OneofCase {{ None = 0, {cases} }}"
            yield f"public {oneof}OneofCase {oneof}Case {{ get; private set; }}"
            yield f"internal object? {oneof}Held;"
        members = {field.number: member(message, field) for field in message.field}
        for i, each in enumerate(members.values()):
            yield from self.summary(4, index, 2, i)
            yield f"public {each.declaration}"
        yield "internal override void Write(Writer w) {"
        yield from (members[number].write for number in sorted(members))
        yield "}\ninternal override void Read(Reader r, ulong key) { switch (key) {"
        yield from (each.read for each in members.values())
        yield "default: r.Skip(key); break;\n} }\n}"

    def lines(self) -> Iterator[str]:
        for index, enum in enumerate(self.file.enum_type):
            yield from self.enum(index, enum)
        for index, message in enumerate(self.file.message_type):
            yield from self.message(index, message)


HEAD = """// <auto-generated/>
#nullable enable
#pragma warning disable CS1591
using System;
using System.Collections.Generic;
namespace Affect.V1 {
"""

if __name__ == "__main__":
    source, target = map(Path, sys.argv[1:])
    files = pb.FileDescriptorSet.FromString(source.read_bytes()).file
    text = "".join(f"{line}\n" for file in files for line in File(file).lines())
    target.write_text(HEAD + text + "}\n", encoding="utf-8")
