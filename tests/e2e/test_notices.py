"""What is said of events that were applied, but not quite as they were written."""

import json
import subprocess

import pytest
from web import Web
from wire import Client

WORLD = """
world: w
clock: manual
acts: {steal: {effect: -0.5}}
characters: {baker: {}, miller: {}}
"""


def theft(*seen_by):
    return {"act": {"act": "steal", "by": "p1", "to": ["baker"], "seen_by": seen_by}}


@pytest.fixture
def town(daemon):
    daemon.apply(WORLD)
    return daemon


def test_a_notice_has_the_index_of_its_event_and_a_refused_event_has_none(town):
    too_hard = theft("ghost")
    too_hard["act"]["to"] = ["bakr", ""]
    events = [theft("miller"), too_hard, theft("ghost", "miller")]
    published = Client(town).ask(publish={"events": events})
    assert [refusal.event for refusal in published.refusals] == [1]
    assert [(notice.event, notice.path) for notice in published.notices] == [(2, ["seen_by", "0"])]
    assert '"ghost"' in published.notices[0].message


def test_notices_are_bounded_in_number_and_size(town):
    crowd = [f"{n}".ljust(100, "x") for n in range(50)]
    published = Client(town).publish(*[theft(*crowd)] * 250)
    assert (published.applied, len(published.notices), published.notices_omitted) == (250, 100, 150)
    assert "and 48 more" in published.notices[0].message
    assert published.ByteSize() < 52_000


@pytest.mark.parametrize("ending", ["kill", "stop"])
def test_a_resend_gets_its_notices_again(town, ending):
    first = Client(town, "game").publish(theft("miler"), ticket={"number": 1})
    getattr(town, ending)()
    town.start()
    again = Client(town, "game").publish(theft("miler"), ticket={"number": 1, "age_ms": 1})
    assert again.repeated and list(again.notices) == list(first.notices)
    assert 'did you mean "miller"' in again.notices[0].message


def test_an_erased_name_leaves_the_kept_notices(town):
    client = Client(town, "game")
    client.publish(theft("secret_player"), ticket={"number": 1})
    client.publish({"erase": "secret_player"})
    again = client.publish(theft("secret_player"), ticket={"number": 1, "age_ms": 1})
    assert again.repeated and "secret" not in again.notices[0].message


def test_the_command_prints_notices_and_succeeds(town):
    step = "{act: steal, by: p1, to: baker, seen_by: [p2, miller]}"
    done = town.run("--json", "send", "{wait: 1s}", step)
    assert done.returncode == 0
    assert "step 2, column " in done.stderr and 'notice: skipped "p2"' in done.stderr
    assert json.loads(done.stdout)["notices"] == 1
    assert town.number("opinion(miller, p1)") < 0


def test_over_http_a_notice_has_the_index_of_its_step(town):
    steps = [{"wait": "1s", "times": 3}, {"act": "steal", "by": "p1", "seen_by": "p2"}]
    notices = Web(town).ask("/v1/worlds/w/steps", steps)["notices"]
    assert [notice["event"] for notice in notices] == [1]


def test_a_story_fails_on_a_notice_unless_it_expects_one(desk):
    world = "{acts: {steal: {effect: -0.5}}, characters: {anna: {}}}"
    slip, right = "{act: steal, by: p1, to: annna}", "{act: steal, by: p1, to: anna}"
    end = "expect: true"

    def failure(step):
        return "".join(desk.run("test", desk.story(step, end, world=world), status=1))

    assert 'scene.yaml:4:30: "annna" is no character' in failure(slip)
    assert "expected a notice, but there was none" in failure(f"noticed: {right}")
    assert "expected a notice with" in failure(f"{{noticed: {slip}, because: skipped}}")
    assert "this was refused" in failure("noticed: {act: dance, by: p1}")
    desk.run("test", desk.story(f"noticed: {slip}", end, world=world))


def test_a_recording_expects_the_notices_that_it_met(town, eventually):
    path = town.folder / "evening.yaml"
    recorder = subprocess.Popen(town.affect_command("record", path, "--count", 120))
    try:
        eventually(lambda: path.exists() and "world" in path.read_text())
        Client(town).publish(*[theft("p2")] * 120)
        assert recorder.wait(60) == 0
    finally:
        recorder.terminate()
        recorder.wait()
    assert path.read_text().count("noticed:") == 120
    town.affect("test", path)


SLIPS = {
    "José": ["Jose", "Josè", "JOSÉ", "josé", "Jos", "Joés", "Joséé"],
    "Иван": ["Ивон", "Ивн", "ИВАН", "иван", "Иавн"],
    "Élise": ["Elise", "élise"],
    "guild": ["gulid", "Guild", "güild"],
    "latecomers": ["latecomer"],
}


def test_a_slip_is_noticed_in_any_alphabet_and_in_the_name_of_a_group(town):
    client = Client(town)

    def notices(target):
        published = client.publish({"act": {"act": "steal", "by": "p1", "to": [target]}})
        return [notice.message.split("did you mean ")[1] for notice in published.notices]

    first = {"characters": {"José": {}, "Иван": {}, "Élise": {}}, "groups": {"guild": {}}}
    for definition in first, {"groups": {"latecomers": {}}}:
        client.ask(apply={"definition": definition, "merge": True})
        assert notices("Пётр") == notices("Joëlle") == []
    for meant, slips in SLIPS.items():
        assert {slip: notices(slip) for slip in slips} == {slip: [f'"{meant}"?'] for slip in slips}
