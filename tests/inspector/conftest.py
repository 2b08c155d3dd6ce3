"""Headless Chromium on a real daemon. The daemon's fixtures are those of tests/e2e."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.chrome.service import Service

from browser import Tab
from network import Network
from ports import free_port

pytest_plugins = ["programs"]

ROOT = Path(__file__).resolve().parents[2]
FLAGS = """--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
    --disable-component-update --disable-sync --disable-dev-shm-usage --window-size=1360,1000"""


@pytest.fixture(scope="session")
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    for flag in FLAGS.split() + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    options.set_capability("goog:loggingPrefs", {"browser": "ALL"})
    with webdriver.Chrome(service=Service(shutil.which("chromedriver")), options=options) as driver:
        yield driver


@pytest.fixture
def daemon(daemons):
    """It keeps its HTTP port, so an open page finds it again after a restart."""
    return daemons("--http", f"127.0.0.1:{free_port()}")


@pytest.fixture
def network(tab):
    """From now on, `tab.open` goes through a network that the test can break."""
    with closing(Network(tab.daemon.http)) as between:
        tab.origin = f"http://127.0.0.1:{between.port}"
        tab.expected_errors.append("net::ERR_")
        yield between


@pytest.fixture
def tab(chromium, daemon, tmp_path):
    """The test fails if it leaves an error in the console that it did not expect."""
    chromium.get_log("browser")
    chromium.execute_cdp_cmd(
        "Browser.setDownloadBehavior", {"behavior": "allow", "downloadPath": str(tmp_path)}
    )
    opened = Tab(chromium, daemon)
    yield opened
    errors = opened.unexpected_errors()
    chromium.get("about:blank")
    assert not errors


@pytest.fixture
def village(daemon):  # noqa: F811
    """The quickstart's village, just after p1 has robbed the baker and word has got round."""
    daemon.affect("apply", ROOT / "deploy/scenes/village.yaml")
    daemon.affect(
        "send",
        "{act: steal, by: p1, to: baker, seen_by: [miller, rival], id: theft}",
        "{wait: 10s}",
        "{tell: theft, by: miller, to: guard}",
        "{tell: theft, by: guard, to: hermit}",
    )
    return daemon
