"""Prints what an open inspector costs a loaded daemon. A benchmark, so it runs only by name:

    /usr/bin/python3 -m pytest -s tests/inspector/cost.py
"""

import json
import subprocess
import time

LOAD = "load --workload tags --characters 100000 --rate 500000 --seconds 90 --json".split()
WINDOW_S = 8


def share_of_a_core(daemon):
    def used():
        health = json.loads(daemon.affect("status", "--json"))
        return health["cpu_ms"], health["uptime_ms"]

    before = used()
    time.sleep(WINDOW_S)
    after = used()
    return (after[0] - before[0]) / (after[1] - before[1])


def test_cost(tab, daemon):
    with subprocess.Popen(daemon.affect_command(*LOAD), stdout=subprocess.DEVNULL) as load:
        time.sleep(WINDOW_S)
        [world] = (
            world["name"] for world in json.loads(daemon.affect("worlds", "--json"))["worlds"]
        )
        who = next(iter(json.loads(daemon.affect("export", "--json"))["characters"])) + "1"
        for view in (
            None,
            world,
            None,
            f"{world}/character/{who}",
            None,
            f"{world}/player/p1",
            None,
        ):
            tab.driver.get("about:blank")
            if view:
                tab.open(view)
                tab.sees(world)
            print(f"{share_of_a_core(daemon):.1%} of a core with {view or 'no page'} open")
        assert load.poll() is None
        load.terminate()
