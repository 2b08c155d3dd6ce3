"""From a language model's reading of a line of talk to a deed. The daemon makes the checks."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from . import pb
from ._errors import check_applied, checked
from ._steps import Steps

Arguments = str | Mapping[str, object]
"""What a model gave to the tool: JSON text, or the same parsed."""


class SpeechTool(NamedTuple):
    name: str
    description: str
    schema: dict[str, Any]
    """A JSON Schema of its arguments."""


def tool_of(tool: pb.SpeechTool) -> SpeechTool:
    return SpeechTool(tool.name, tool.description, json.loads(tool.schema))


def text_of(arguments: Arguments) -> str:
    if isinstance(arguments, str):
        return arguments.encode(errors="replace").decode()  # Protobuf refuses a lone surrogate.
    return json.dumps(arguments, default=dict)


def report(speech: pb.Speech) -> Steps[pb.Deed | None]:
    reply = yield pb.Request(query=pb.Query(questions=[pb.Question(speech=speech)]))
    answer = reply.answers.answers[0]
    checked(answer)
    deed: pb.Deed = answer.speech
    if not deed.act:
        return None
    reply = yield pb.Request(publish=pb.Publish(events=[pb.Event(act=deed)]))
    check_applied(reply.published)
    return deed
