"""A tail that the first release acknowledged, and that meets another state under the present rules.
make_tail_sample.py made it."""

import tarfile

import pytest
from make_tail_sample import SAMPLE
from rig import Rig
from samples import JOSE
from test_homecoming import drop
from village import cast
from wire import Client


@pytest.fixture
def upgraded(tmp_path):
    with tarfile.open(SAMPLE) as archive:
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
