"""What an upgrade must work out for itself. make_visitor_sample.py made the sample."""

import tarfile

import pytest
from programs import ROOT
from rig import Rig
from samples import INES, JOSE, ZOE
from village import DAY, cast
from wire import Client, wait


@pytest.fixture
def daemon(tmp_path):
    with tarfile.open(ROOT / "tests" / "faults" / "format-1-visitors.tar.xz") as archive:
        archive.extractall(tmp_path)
    with Rig(tmp_path) as daemon:
        yield daemon


def test_visitors_come_home_and_those_who_cannot_be_placed_are_named(daemon, eventually):
    daemon.kill()
    client = Client(daemon.start())
    client.publish({"erase": "secret"})
    client.publish(wait(DAY), world="crypt")
    client.publish(wait(DAY), world="cave")
    eventually(lambda: list(client.worlds()) == ["w"])
    assert cast(client) == ["baker", "cat", "dog", "guard"]
    assert client.values("opinion(baker, p2) > 0", "opinion(baker, secret) == 0") == [True, True]
    log = daemon.log.read_text()
    assert 'took "dog" in the world "crypt" for a visitor from "w"' in log
    assert 'no home for 3 in the world "crypt" ("ghoul", "miller", "stray")' in log


def test_the_later_of_two_values_is_kept_and_all_that_changes_is_logged(daemon):
    names, log = [ZOE[0], JOSE[0], INES[0]], daemon.log.read_text()
    assert Client(daemon).values(*[f"{name}.gold" for name in names]) == [2, 2, 2]
    assert log.count("kept 2, and dropped 1") == 3
    assert f'one is now "{ZOE[0]} (2)", a deed' in log
