"""The main journeys, in the engines that Playwright's suite does not cover."""

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

ROLLS = {
    "#/sof/check?pool=3&tn=8&difficulty=2&dice=8,9,3": "success",
    "#/monster/skill?level=2&dice=6": "failure",
    "#/rbf/check?skill=3&tn=14&dice=6,6": "success",
}


def wait_for(driver, selector):
    wait = WebDriverWait(driver, 120, 0.1, [StaleElementReferenceException])
    return wait.until(lambda _: driver.find_elements(By.CSS_SELECTOR, selector), selector)


def go(driver, route):
    driver.execute_script("location.hash = arguments[0]", route)
    wait_for(driver, f'html[data-ready][data-route="{route}"]')


def reload(driver):
    """WebDriver's own refresh is a forced one in Firefox, which skips the service worker."""
    address = driver.current_url
    driver.get("about:blank")
    driver.get(address)


def roll(driver, route):
    go(driver, route)
    wait_for(driver, "[data-roll]")[0].click()
    return wait_for(driver, "[data-outcome]")[0].get_attribute("data-outcome")


def test_each_game_shows_odds_and_rolls_and_the_log_survives_a_reload(driver, host):
    driver.get(host.url)
    for route, outcome in ROLLS.items():
        go(driver, route)
        wait_for(driver, "[data-odds]")
        assert roll(driver, route) == outcome
    reload(driver)
    go(driver, "#/log")
    assert len(wait_for(driver, "[data-log-entry]")) == len(ROLLS)


def test_a_later_visit_needs_no_server_and_restores_the_snapshot(driver, host):
    driver.get(host.url)
    wait_for(driver, "html[data-offline][data-snapshot=made]")
    host.files.clear()
    reload(driver)
    wait_for(driver, "html[data-ready][data-snapshot=restored]")
    route, outcome = next(iter(ROLLS.items()))
    assert roll(driver, route) == outcome
