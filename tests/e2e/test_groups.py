"""Groups within groups and shared blame: applies, restarts, explanations and streams."""

import pytest
from test_opinions import Watch, member
from village import DAY, deed, move
from wire import Client, wait

ACTS = {"steal": {"effect": -0.6, "lasts_ms": DAY}}
SCOUTS = {"within": ["army"], "members": ["p1", "p2"]}
TREE = {"realm": {}, "army": {"within": ["realm"]}, "scouts": SCOUTS}
CAST = {"widow": {}, "knight": {"groups": ["army"]}}


def world(**groups):
    return {"acts": ACTS, "groups": {**TREE, **groups}, "characters": CAST}


def request(definition):
    """An apply that may drop nothing."""
    return {"definition": {"clock": "CLOCK_MANUAL", **definition}}


def groups_of(client, who, **envelope):
    [answer] = client.ask(
        query={"questions": [{"who": who}], "detail": "DETAIL_FULL"}, **envelope
    ).answers
    return sorted(answer.state.groups)


@pytest.fixture
def client(daemon):
    client = Client(daemon)
    client.apply(**world())
    return client


@pytest.mark.parametrize(
    "realm, complaint",
    [
        ({"within": ["realm"]}, "is within itself"),
        ({"within": ["scouts"]}, "is within itself, through"),
        ({"within": ["amry"]}, 'did you mean "army"'),
        ({"shared_blame": 1.5}, "shared_blame"),
    ],
)
def test_a_bad_group_is_refused_and_changes_nothing(client, realm, complaint):
    before = client.digest()
    assert complaint in client.call(apply=request(world(realm=realm))).error.message
    assert client.digest() == before


def test_a_chain_may_be_as_long_as_the_limit_and_no_longer(client):
    def chain(length):
        groups = {f"g{i}": {"within": [f"g{i + 1}"]} for i in range(length)}
        return request(world(**groups, **{f"g{length}": {}}))

    client.ask(apply=chain(512))
    client.publish(member("join", "g0", "p1"))
    assert client.values("member(p1, g512)") == [True]
    assert "more than 512 groups" in client.call(apply=chain(513)).error.message


def test_a_new_tree_moves_its_members_and_loses_nothing(client):
    client.publish(member("join", "scouts", "widow"))
    empire = {"army": {"within": ["empire"]}, "empire": {"opinions": {"p9": -0.5}}}
    client.ask(apply=request(world(**empire)))
    assert groups_of(client, "widow") == ["army", "empire", "scouts"]
    assert client.values("opinion(widow, p9)", "member(p1, realm)") == [-0.5, False]
    client.ask(apply=request(world()))
    assert groups_of(client, "widow") == ["army", "realm", "scouts"]
    assert client.values("opinion(widow, p9)", "member(p1, realm)") == [0, True]


def test_an_export_and_a_traveller_take_only_direct_memberships(client):
    exported = client.ask(export_world={"cast": True})
    assert exported.characters["knight"].groups == ["army"]
    assert exported.groups["realm"].members == []
    client.apply(world="abroad", groups={"realm": {}, "army": {"within": ["host"]}, "host": {}})
    client.publish(move("knight", "abroad"))
    assert groups_of(client, "knight", world="abroad") == ["army", "host"]


@pytest.mark.parametrize("checkpointed", [False, True])
def test_memberships_and_blame_hold_across_a_crash(daemon, client, checkpointed):
    client.publish(deed("steal", "p1", "widow"), wait(1000), member("leave", "realm", "p2"))
    asked = ["opinion(widow, p2)", "member(p2, realm)", "member(knight, realm)"]
    before, digest = client.values(*asked), client.digest()
    assert before[0] < 0 and before[1:] == [False, True]
    if checkpointed:
        daemon.affect("sync")
    daemon.kill()
    client = Client(daemon.start())
    assert (client.values(*asked), client.digest()) == (before, digest)
    client.publish(member("leave", "army", "knight"))
    assert groups_of(client, "knight") == []


def test_blame_follows_a_rename_and_goes_with_an_erase(client):
    client.publish(deed("steal", "p1", "widow"), wait(1000), member("leave", "scouts", "p2"))
    [blame] = client.values("opinion(widow, p2)")
    client.publish({"rename": {"who": "p1", "to": "rook"}}, {"rename": {"who": "p2", "to": "wren"}})
    assert blame < 0
    assert client.values("opinion(widow, wren)", "member(rook, realm)") == [blame, True]
    client.publish(member("leave", "scouts", "rook"))
    assert client.values("member(rook, realm)") == [False]
    client.publish({"erase": "rook"})
    assert client.values("opinion(widow, wren)", "opinion(widow, realm)") == [0, 0]


def test_why_names_each_doer_and_its_parts_sum_to_the_opinion(client):
    client.publish(
        deed("steal", "p1", "widow"),
        deed("steal", "p2", "widow"),
        deed("steal", "knight", "widow", on_behalf_of="army"),
    )
    [answer] = client.ask(query={"questions": [{"why": "widow", "toward": "p2"}]}).answers
    texts = [part.text for part in answer.why.opinion]
    assert "widow blames p2 in part for what p1 did as one of realm." in texts
    assert "widow blames p2 in part for what was done in the name of army." in texts
    [opinion] = client.values("opinion(widow, p2)")
    assert sum(part.weight for part in answer.why.opinion) == pytest.approx(opinion, abs=1e-5)


@pytest.mark.parametrize("toward", ["p2", ""])
def test_a_watch_sees_shared_blame_come_and_fade(client, toward):
    watch = Watch(client, "opinion(self, other) < -0.03", toward=toward)
    assert ("widow", "p2", True) in watch.after(deed("steal", "p1", "widow"))
    assert ("widow", "p2", False) in watch.after(wait(3 * DAY))


def test_a_subscription_sees_shared_blame_come_and_fade(client):
    stream = client.send(subscribe={"who": ["widow"], "toward": "p2", "threshold": 0.01})
    client.reply(stream)
    client.publish(deed("steal", "p1", "widow"), wait(DAY // 4))
    [blamed] = client.reply(stream).update.characters
    client.publish(wait(10 * DAY))
    [faded] = client.reply(stream).update.characters
    assert blamed.opinion < -0.03 < faded.opinion


def test_a_watch_sees_a_player_join_an_inner_group(client):
    watch = client.send(watch={"expression": "member(p9, realm)"})
    assert not client.reply(watch).fired.truth
    client.publish(member("join", "scouts", "p9"))
    assert client.reply(watch).fired.truth
