"""Headless Firefox for Selenium. Debian has no geckodriver, so this speaks Firefox's own protocol,
Marionette, whose commands are WebDriver's under other names."""

import json
import socket
import subprocess
from contextlib import contextmanager, suppress

from selenium import webdriver

from cluster import until
from ports import free_port

COMMANDS = {
    "newSession": "NewSession",
    "get": "Navigate",
    "findElement": "FindElement",
    "findElements": "FindElements",
    "findChildElements": "FindElements",
    "clickElement": "ElementClick",
    "sendKeysToElement": "ElementSendKeys",
    "getElementProperty": "GetElementProperty",
    "getElementText": "GetElementText",
    "w3cExecuteScript": "ExecuteScript",
    "screenshot": "TakeScreenshot",
}
# Without names, it reaches nothing but the addresses that a test gives it.
PREFERENCES = {"network.dns.disabled": True, "network.trr.mode": 5, "network.proxy.type": 0}
READ_CONSOLE = """return Services.console.getMessageArray()
    .filter((each) => each instanceof Ci.nsIScriptError && !(each.flags & 9))
    .map((each) => each.toString())
    .filter((text) => text.includes("127.0.0.1"))"""


class Marionette:
    def __init__(self, link):
        self.file = link.makefile("rwb")
        self.read()

    def read(self):
        size = b"".join(iter(lambda: self.file.read(1) or b":", b":"))
        return json.loads(self.file.read(int(size)))

    def send(self, name, parameters):
        message = json.dumps([0, 1, name, parameters]).encode()
        self.file.write(b"%d:%s" % (len(message), message))
        self.file.flush()
        return self.read()[2:]

    def execute(self, command, parameters):
        """As Selenium's RemoteConnection."""
        if command == "findChildElements":
            parameters["element"] = parameters["id"]
        error, result = self.send(f"WebDriver:{COMMANDS[command]}", parameters)
        if error:
            return {"status": error["error"], "value": error}
        return result if isinstance(result, dict) and "value" in result else {"value": result}


class Firefox(webdriver.Remote):
    def get_log(self, _):
        """The errors of pages, as Chromium's driver gives them."""
        self.command_executor.send("Marionette:SetContext", {"value": "chrome"})
        errors = self.execute_script(READ_CONSOLE)
        self.command_executor.send("Marionette:SetContext", {"value": "content"})
        return [{"level": "SEVERE", "message": text} for text in errors]


@contextmanager
def firefox(profile):
    port = free_port()
    profile.mkdir()
    with (profile / "user.js").open("w") as file:
        for name, value in {**PREFERENCES, "marionette.port": port}.items():
            print(f'user_pref("{name}", {json.dumps(value)});', file=file)

    def connect():
        assert process.poll() is None, (profile / "log").read_text()
        with suppress(ConnectionError):
            return socket.create_connection(("127.0.0.1", port), 120)

    flags = "--headless --marionette --remote-allow-system-access --no-remote --profile".split()
    with (profile / "log").open("w") as log:
        process = subprocess.Popen(
            ["firefox-esr", *flags, profile],
            stdout=log,
            stderr=log,
            env={"HOME": profile, "PATH": "/usr/bin:/bin"},
        )
    try:
        with until(connect) as link:
            yield Firefox(Marionette(link), options=webdriver.FirefoxOptions())
    finally:
        process.terminate()
        process.wait()
