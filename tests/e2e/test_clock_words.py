"""The one enum value whose name in the schema ends in an underscore."""

import pytest
from google.protobuf import json_format
from web import Web
from wire import protocol


def test_a_file_says_realtime_and_so_does_its_export(daemon):
    daemon.apply("{world: w, clock: realtime}")
    assert "clock: realtime" in daemon.affect("export").splitlines()


@pytest.mark.parametrize("spelling", ["CLOCK_REALTIME_", "CLOCK_REALTIME", "realtime"])
def test_json_takes_each_spelling_and_answers_as_the_schema_does(daemon, spelling):
    web = Web(daemon)
    web.ask("/v1/worlds/w/apply", {"definition": {"clock": spelling}})
    [world] = json_format.Parse(web.text("/v1/worlds"), protocol.Worlds()).worlds
    assert world.clock == 1
