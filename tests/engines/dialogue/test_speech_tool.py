"""The speech tool, as the engine gives and checks it."""

import json
from urllib.request import Request, urlopen


def ask(daemon, *questions):
    body = json.dumps({"questions": questions}).encode()
    headers = {"Content-Type": "application/json"}
    with urlopen(Request(f"http://{daemon.http}/v1/query", body, headers)) as reply:
        return json.load(reply)["answers"]


def offered(daemon):
    schema = json.loads(ask(daemon, {"speechTool": True})[0]["speechTool"]["schema"])
    return schema["properties"]["act"]["enum"]


def checked(daemon, *texts):
    return ask(daemon, *({"speech": dict(arguments=it, by="p1", to=["baker"])} for it in texts))


def test_the_check_takes_just_what_the_tool_offers_and_all_of_that_is_cheap(village):
    acts = {it["name"]: it["act"] for it in json.loads(village.affect("acts", "--json"))["acts"]}
    answers = checked(village, *(json.dumps(dict(act=name, intensity=1)) for name in acts))
    taken = [answer["speech"]["act"] for answer in answers if "speech" in answer]
    assert offered(village) == ["none", *taken] and "insult" in taken
    for name in taken:
        act = acts[name]
        assert act["effect"] <= 0 or act["counts_as"] == "pleasantry", name
        assert not act["undoes"] and not act.get("kills"), name


def test_a_world_adds_and_removes_spoken_acts(daemon):
    daemon.apply("{world: w, acts: {wave: {effect: 0.1}}}")
    assert "spoken: true" in ask(daemon, {"speechTool": True})[0]["error"]["message"]
    acts = {
        'häil "you"': dict(spoken=True),
        "none": dict(spoken=True),
        "jeer": dict(like="mock"),
        "flirt": dict(like="flirt", spoken=False),
    }
    daemon.apply(json.dumps(dict(world="w", include="standard_acts", acts=acts)))
    names = offered(daemon)
    assert len(names) == len(set(names)) and {'häil "you"', "jeer"} < set(names)
    assert "flirt" not in names


def test_all_else_that_a_model_may_say_is_refused(village):
    texts = [
        "",
        "null",
        "thank",
        '["thank", 1]',
        '{"act": "thank"}',
        '{"act": "thank", "intensity": "1"}',
        '{"act": "thank", "intensity": 1.01}',
        '{"act": "thank", "intensity": -1}',
        '{"act": "thank", "intensity": NaN}',
        '{"act": "thank", "intensity": 1, "by": "p2"}',
        '{"act": "rescue", "act": "thank", "intensity": 1}',
        '{"act": "thank\\u0000", "intensity": 1}',
        '{"act": "", "intensity": 1}',
        '{"act": "%s", "intensity": 1}' % ("é" * 400),
        "[" * 100_000,
    ]
    for text, answer in zip(texts, checked(village, *texts)):
        assert answer["error"]["path"][0] == "arguments", text
