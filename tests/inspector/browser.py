"""Using the inspector as a person would: by what it says."""

from contextlib import contextmanager

from selenium.common.exceptions import (
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

NOT_YET = [ElementNotInteractableException, StaleElementReferenceException]


class Tab:
    def __init__(self, driver, daemon):
        self.driver = driver
        self.daemon = daemon
        self.origin = None  # Where the browser goes, if not straight to the daemon.
        self.expected_errors = []

    def open(self, link=""):
        origin = self.origin or f"http://{self.daemon.http}"
        self.driver.get(f"{origin}/#/{link}")

    @contextmanager
    def hidden(self):
        """Puts another tab in front. This one can still be read meanwhile."""
        command = self.driver.execute_cdp_cmd
        other = command("Target.createTarget", {"url": "about:blank"})
        try:
            self.until(lambda: self.driver.execute_script("return document.hidden"))
            yield
        finally:
            command("Target.closeTarget", other)
            command("Page.bringToFront", {})
        self.until(lambda: not self.driver.execute_script("return document.hidden"))

    def until(self, condition):
        wait = WebDriverWait(self.driver, 30, 0.05, NOT_YET)
        try:
            return wait.until(lambda _: condition())
        except TimeoutException:
            shown = self.driver.find_element(By.TAG_NAME, "body").text
            raise AssertionError(f"The page still says:\n{shown}") from None

    def find(self, path, card=None):
        """The first element at that XPath, within the card of that title."""
        within = f"//section[@aria-label='{card}']" if card else ""
        return self.until(lambda: self.driver.find_element(By.XPATH, within + path))

    def text(self, card=None):
        return (self.find("", card) if card else self.find("//body")).get_property("innerText")

    def sees(self, text, card=None):
        self.until(lambda: text in self.text(card))

    def click(self, text, card=None):
        path = f"//*[self::a or self::button][starts-with(normalize-space(), '{text}')]"
        self.until(lambda: self.find(path, card).click() or True)

    def type(self, name, *keys):
        self.find(f"//*[@name='{name}']").send_keys(*keys)

    def row(self, first_cell):
        """The cells of a table's row, as text."""
        row = f"//tr[td[1]='{first_cell}']"
        return self.until(lambda: [td.text for td in self.find(row).find_elements(By.XPATH, "td")])

    def fork(self, link, button="Fork"):
        """Opens a sandbox, and waits until its scene is played and its tuning can be edited."""
        self.open(link)
        self.click(button)
        self.settle()
        self.sees("Nothing is changed yet", "Changes")

    def settle(self):
        self.row("pleasure")
        self.until(lambda: "Playing" not in self.text("After the scene"))

    def unexpected_errors(self):
        return [
            entry["message"]
            for entry in self.driver.get_log("browser")
            if entry["level"] == "SEVERE"
            and not any(text in entry["message"] for text in self.expected_errors)
        ]
