"""What an idle instance of a world costs the daemon."""

import re
from pathlib import Path

import pytest
from rig import SANITIZED
from wire import Client

pytestmark = pytest.mark.skipif(SANITIZED, reason="the sanitizer pads each allocation")

INSTANCES = 3000


def resident_kibibytes(daemon):
    status = Path(f"/proc/{daemon.process.pid}/status").read_text()
    return int(re.search(r"VmRSS:\s*(\d+)", status)[1])


def instance_kibibytes(daemon, **keys):
    client = Client(daemon)
    client.apply(characters={"ann": {}, "bob": {}}, saved=False, **keys)

    def resident_after(prefix, count):
        for number in range(count):
            client.ask(world=f"{prefix}{number}", apply={"from": "w"})
        return resident_kibibytes(daemon)

    before = resident_after("first", 500)  # These pay for what a process needs only once.
    return (resident_after("next", INSTANCES) - before) / INSTANCES


def test_an_instance_holds_no_copy_of_the_built_in_stages_and_ties(daemon):
    assert 4 < instance_kibibytes(daemon) < 19


def test_instances_take_no_more_memory_for_including_the_acts(daemons):
    included = instance_kibibytes(daemons(), include=["standard_acts"])
    assert included < 1.25 * instance_kibibytes(daemons())
