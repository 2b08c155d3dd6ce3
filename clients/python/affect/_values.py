"""The protocol's values as plain numbers, truths and words."""

from . import pb

Value = bool | float | str


def plain(value: pb.Value) -> Value:
    result: Value = getattr(value, value.WhichOneof("kind") or "word")
    return result


def wrapped(value: Value) -> pb.Value:
    if isinstance(value, bool):
        return pb.Value(truth=value)
    return pb.Value(word=value) if isinstance(value, str) else pb.Value(number=value)


def values(state: pb.CharacterState | pb.Pair) -> dict[str, Value]:
    """Its outputs by name. One that failed is missing, and `state.outputs` has its error."""
    return {it.name: plain(it.value) for it in state.outputs if not it.HasField("error")}
