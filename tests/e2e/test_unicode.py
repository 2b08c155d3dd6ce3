"""A name is one name, however Unicode composes it."""

import pytest
from test_folders import files
from village import VILLAGE, cast, deed, move, spawn
from wire import Client

SPELLINGS = [
    ("Jos\u00e9", "Jose\u0301"),
    ("\ud55c", "\u1112\u1161\u11ab"),  # A Korean syllable, and its letters.
    ("\u1ec7", "e\u0302\u0323"),  # Accents in the other order.
    ("\u0915\u093c", "\u0958"),  # The normal form is the longer.
]


@pytest.mark.parametrize("normal, other", SPELLINGS)
def test_either_spelling_reaches_the_same_character_and_world(daemon, normal, other):
    client = Client(daemon)
    client.apply(**VILLAGE)
    client.apply(other, **VILLAGE)
    client.publish(spawn(normal), deed("steal", "p1", other), deed("gift", other, "baker"))
    # Only a spawn that differs is refused, as an identical one changes nothing.
    differing = spawn(other, label="Another")
    (refusal,) = client.ask(publish={"events": [differing]}).refusals
    assert "already" in refusal.error.message
    before = cast(client)
    client.publish(spawn(other))
    assert cast(client) == before
    questions = [f'opinion("{name}", p1)' for name in (normal, other)]
    questions += [f'opinion(baker, "{name}")' for name in (normal, other)]
    values = client.values(*questions)
    assert values[0] == values[1] < 0 < values[2] == values[3]
    client.publish(move(other, normal))
    digests = [client.digest(world=world) for world in ("w", other)]
    daemon.kill()
    client = Client(daemon.start())
    assert [client.digest(world=world) for world in ("w", normal)] == digests
    assert set(client.worlds()) == {"w", normal} and normal in cast(client, other)


def test_an_erase_in_one_spelling_leaves_neither(daemon):
    client, (normal, other) = Client(daemon), SPELLINGS[0]
    client.apply(**VILLAGE)
    client.publish(deed("steal", normal, "baker"), deed("steal", other, "miller"))
    client.publish({"erase": other})
    assert client.values("memories(baker)", "memories(miller)") == [0, 0]
    assert not any(b"Jos" in content for content in files(daemon.data).values())


def test_bad_text_beside_a_composed_name_is_still_refused(daemon):
    client = Client(daemon)
    client.apply(**VILLAGE)
    published = client.ask(publish={"events": [spawn("Jose\u0301\0x"), spawn("Zoe\u0308")]})
    assert [refusal.event for refusal in published.refusals] == [0]
    daemon.kill()
    assert cast(Client(daemon.start())) == ["Zo\u00eb", "baker", "guard", "miller"]


def test_a_file_that_names_one_character_in_both_spellings_is_refused(daemon):
    path = daemon.folder / "world.yaml"
    path.write_text("world: w\ncharacters: {Jos\u00e9: {}, Jose\u0301: {}}\n", "utf-8")
    done = daemon.run("apply", path)
    assert done.returncode == 1 and "Jos\u00e9" in done.stderr and "twice" in done.stderr
