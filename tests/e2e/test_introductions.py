"""The question `introduce`, which says who any name is."""

from web import Web

WORLD = """
world: keep
groups:
  guild: {label: the Guild, members: [p1]}
characters:
  hand: {groups: guild, count: 100}
  named: {groups: guild, label: Ned}
  wed: {groups: guild, ties: {p1: spouse, ann: rival}, opinions: {ann: -0.9, p2: 0.1, p3: 0}}
  ann: {}
"""


def introduce(daemon, name, limit=0):
    question = {"introduce": {"name": name, "limit": limit}}
    answer = Web(daemon).ask("/v1/worlds/keep/query", {"questions": [question]})["answers"][0]
    return answer.get("introduction") or answer["error"]["message"]


def test_any_name_is_introduced_and_nothing_changes(daemon):
    daemon.apply(WORLD + "clock: manual")
    daemon.affect("send", "{label: Kay, who: p1}", "{die: p1}")
    before = daemon.affect("digest")
    player = {"name": "p1", "label": "Kay", "dead": True, "groups": ["guild"]}
    assert introduce(daemon, "p1") == player
    assert introduce(daemon, "p1", 5)["ties"] == [{"to": "wed", "kind": "spouse"}]
    wed = introduce(daemon, "wed", 1)
    assert [tie["to"] for tie in wed["ties"]] == ["p1"] and wed["tieCount"] == 2
    assert [each["of"] for each in wed["opinions"]] == ["ann"] and wed["opinionCount"] == 3
    assert introduce(daemon, "nobody", 5) == {"name": "nobody"}
    assert "limit" in introduce(daemon, "wed", 1025) and "name" in introduce(daemon, "")
    assert daemon.affect("digest") == before


def test_members_lead_by_ties_then_labels_then_fame(daemon):
    daemon.apply(WORLD)
    daemon.affect(
        "send", "{apply: {acts: {hit: {effect: -0.5}}}}", "{act: hit, by: hand70, to: ann}"
    )
    guild = introduce(daemon, "guild", 6)
    assert guild["leaders"] == ["wed", "p1", "named", "hand70", "hand1", "hand2"]
    assert (guild["label"], guild["members"]) == ("the Guild", 103)
    assert len(introduce(daemon, "guild", 1024)["leaders"]) == 64
