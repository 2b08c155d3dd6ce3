"""A daemon that goes away, in each of the ways that it can."""

import signal
import subprocess
import time

import pytest
from selenium.webdriver.common.keys import Keys

from cluster import ROOT, Cluster, Postgres

RESCUE = "{act: rescue, by: p2, to: baker, intensity: 0.2}"


def watch_baker(tab):
    tab.open("village/character/baker")
    tab.sees("anger toward p1", "Emotions")


def is_live(tab):
    return "Disconnected" not in tab.text() and "not live" not in tab.text()


def hurry(tab):
    """The page's timers run four times as fast, so that a test need not sit out its timeouts."""
    tab.driver.execute_script(
        "const wait = setTimeout; window.setTimeout = (wake, ms) => wait(wake, ms / 4)"
    )


def test_a_stopped_process_is_not_live_within_seconds(village, tab):
    watch_baker(tab)
    village.process.send_signal(signal.SIGSTOP)
    stopped = time.monotonic()
    try:
        tab.sees("not live")
        assert time.monotonic() - stopped < 7
        assert "Disconnected" in tab.text() and "anger toward p1" in tab.text("Emotions")
    finally:
        village.process.send_signal(signal.SIGCONT)
    tab.until(lambda: is_live(tab))


def test_requests_that_a_stalled_network_swallowed_time_out(village, tab, network):
    watch_baker(tab)
    hurry(tab)
    network.cut()
    tab.sees("not live")
    network.strand()
    network.mend()
    village.affect("send", RESCUE)
    tab.sees("gratitude toward p2", "Emotions")
    tab.until(lambda: is_live(tab))


def test_slow_looks_back_are_waited_for_and_the_page_stays_live(village, tab, network):
    """There are more of them than the browser has connections."""
    tab.open("nowhere")
    tab.sees("Not found")
    network.delay("/query?at=", 3)
    hurry(tab)
    looks, downs = tab.driver.execute_script(
        """return import("./common/api.js").then(async ({call, connection}) => {
            let downs = 0;
            connection.addEventListener("down", () => downs++);
            const look = () => call("village", "query?at=5s", {questions: [{who: "baker"}]});
            return [await Promise.all(Array.from({length: 7}, look)), downs];
        })"""
    )
    assert [look["timeMs"] for look in looks] == ["5000"] * 7
    assert downs <= 1  # A busy machine may be late once.
    assert network.delayed == 7


def test_a_view_that_lost_a_reply_fills_in_and_outlasts_a_restart(village, tab, network):
    network.lose_reply("/query")
    tab.open("village/character/baker")
    tab.sees("Disconnected")
    village.kill()
    village.start()
    network.mend()
    tab.sees("anger toward p1", "Emotions")
    tab.until(lambda: is_live(tab))


def test_a_hidden_tab_asks_nothing_and_catches_up(village, tab):
    watch_baker(tab)
    hurry(tab)
    with tab.hidden():
        tab.driver.execute_script(
            "const send = fetch; window.asked = 0; fetch = (...all) => (asked++, send(...all))"
        )
        village.affect("send", RESCUE)
        time.sleep(1.2)
        assert tab.driver.execute_script("return asked") == 0
    tab.sees("gratitude toward p2", "Emotions")


@pytest.fixture
def untrusting(chromium):
    """The browser takes a certificate that the test has signed itself."""
    command = "Security.setIgnoreCertificateErrors"
    chromium.execute_cdp_cmd(command, {"ignore": True})
    yield
    chromium.execute_cdp_cmd(command, {"ignore": False})


def test_signing_in_and_out_over_tls(village, untrusting, tab):
    subprocess.run(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test"
        " -addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out cert.pem".split(),
        cwd=village.folder,
        check=True,
        capture_output=True,
    )
    village.stop()
    command = village.command()[:3] + ["--create-token", "first"]
    token = subprocess.run(command, capture_output=True, text=True, check=True).stdout.strip()
    village.options += ["--tls-certificate", village.folder / "cert.pem"]
    village.options += ["--tls-key", village.folder / "key.pem"]
    village.start()
    tab.origin, tab.expected_errors = f"https://{village.http}", ["401"]
    tab.open("village/character/baker")
    tab.type("token", token, Keys.ENTER)
    tab.sees("anger toward p1", "Emotions")
    tab.sees("live", "Events")

    tab.open("village/sandbox?who=baker")
    tab.click("Fork")
    tab.sees("neuroticism", "Tuning")
    tab.click("Sign out")
    tab.driver.switch_to.alert.accept()
    tab.sees("This daemon needs a token")
    assert not any(word in tab.text() for word in ("village", "not valid", "Sign out"))
    stored = "return JSON.stringify([{...sessionStorage}, {...localStorage}])"
    assert not any(word in tab.driver.execute_script(stored) for word in (token, "affect-scene"))
    tab.type("token", token, Keys.ENTER)
    tab.open("village/character/baker")
    tab.sees("anger toward p1", "Emotions")


def test_a_page_follows_its_world_through_a_failover_and_a_move(tab, tmp_path):
    tab.expected_errors = ["421", "503", "net::ERR_"]
    with Postgres() as postgres, Cluster(postgres, tmp_path, 2, lease_ms=2000) as cluster:
        for scene in "village", "quarrel":
            cluster.affect("apply", ROOT / f"deploy/scenes/{scene}.yaml")
        cluster.affect("send", "--world", "village", "{act: steal, by: p1, to: baker}")
        first, second = cluster.owner("village"), cluster.owner("quarrel")
        tab.daemon = first
        watch_baker(tab)

        first.kill()
        tab.sees("Or try another node")
        tab.click(second.address)
        tab.until(lambda: second.http in tab.driver.current_url)
        tab.sees("anger toward p1", "Emotions")
        cluster.affect("send", "--world", "village", RESCUE)
        tab.sees("gratitude toward p2", "Emotions")

        first.start()
        cluster.affect("cluster", "move", "village", first.address)
        tab.sees("This world has moved")
        cluster.affect("cluster", "move", "village", second.address)
        tab.sees("gratitude toward p2", "Emotions")
        tab.driver.get("about:blank")
