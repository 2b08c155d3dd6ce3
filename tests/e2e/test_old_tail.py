"""A tail that the first release acknowledged, and that meets another state under the present rules.
make_tail_sample.py made it."""

import tarfile

import make_arrival_sample
import pytest
from make_tail_sample import SAMPLE
from rig import Rig
from samples import JOSE
from test_homecoming import drop
from village import HOUR, cast
from wire import Client, wait


@pytest.fixture
def upgraded(tmp_path, request):
    with tarfile.open(getattr(request, "param", SAMPLE)) as archive:
        archive.extractall(tmp_path)
    with Rig(tmp_path) as daemon:
        yield daemon


def test_a_deed_takes_an_id_that_the_older_rules_had_freed(upgraded):
    assert Client(upgraded).values("opinion(baker, p2) > 0", "opinion(baker, p1) < 0") == [True] * 2
    assert "none was dropped" in upgraded.log.read_text()


def test_a_visitor_whose_name_was_not_composed_comes_home(upgraded):
    client = Client(upgraded)
    client.ask(world="fork", apply={"from": "crypt", "with_state": True})
    assert cast(client, "fork") == [JOSE[0]]
    drop(client)
    assert JOSE[0] in cast(client)


@pytest.mark.parametrize("upgraded", [make_arrival_sample.SAMPLE], indirect=True, ids=["arrival"])
def test_a_standard_act_is_known_in_a_world_that_the_tail_made(upgraded):
    client, opinions = Client(upgraded), []
    for client.world, who in make_arrival_sample.TWINS.items():
        client.publish(wait(120 * HOUR))
        opinions.append(client.values(*(f"opinion({who}, p{n})" for n in (1, 2, 3))))
    assert opinions[0] == opinions[1] and all(opinions[0])
