"""A player's thumb, as in tests/browser/app/player.py, but through Selenium."""

import time

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.app.player import UNHURRIED_MS

CONTROL = """const [name, within] = arguments;
const controls = document.querySelectorAll(`${within} :is(a, button, summary)`);
return [...controls].find((each) => each.checkVisibility()
    && (each.getAttribute("aria-label") ?? each.textContent).startsWith(name));"""


class Player:
    def __init__(self, driver, url):
        self.driver = driver
        driver.get(url)
        self.settle()

    def until(self, script, *arguments):
        wait = WebDriverWait(self.driver, 120, 0.05, [StaleElementReferenceException])
        return wait.until(lambda _: self.driver.execute_script(script, *arguments), str(arguments))

    def find(self, selector):
        return self.until("return document.querySelector(arguments[0])", selector)

    def settle(self):
        self.until("return document.documentElement.dataset.route === location.hash")
        return self

    def go(self, route):
        self.driver.execute_script("location.hash = arguments[0]", route)
        return self.settle()

    def reload(self):
        """WebDriver's own refresh is a forced one in Firefox, which skips the service worker."""
        address = self.driver.current_url
        self.driver.get("about:blank")
        self.driver.get(address)
        return self.settle()

    def press(self, control):
        self.driver.execute_script("arguments[0].scrollIntoView({ block: 'center' })", control)
        time.sleep(UNHURRIED_MS / 1000)
        control.click()
        return self.settle()

    def tap(self, *names, within="body"):
        for name in names:
            self.press(self.until(CONTROL, name, within))
        return self

    def key(self, *keys):
        return self.tap(*map(str, keys), within="#pad")

    def roll(self):
        return self.press(self.find("[data-roll]"))

    def sample(self, game):
        return self.go("#/?who=none").press(self.find(f'[data-act$="sample?game={game}"]'))

    def sees(self, text, within="#page"):
        script = "return document.querySelector(arguments[1]).textContent.includes(arguments[0])"
        self.until(script, text, within)
        return self

    def gets(self, outcome):
        assert self.find("[data-outcome]").get_attribute("data-outcome") == outcome
        return self

    def has_logged(self, count):
        rows = self.go("#/log").driver.find_elements(By.CSS_SELECTOR, "[data-log-entry]")
        assert len(rows) == count
        return self
