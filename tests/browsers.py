"""Headless Chromium and Firefox, set to use no network and to download into one folder."""

import os
import shutil

import pytest
from selenium import webdriver

_CHROMIUM_FLAGS = (
    "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
    "--disable-component-update --disable-sync"
)
_FIREFOX_SWITCHED_OFF = (
    "app.normandy.enabled",
    "browser.region.update.enabled",
    "browser.safebrowsing.downloads.enabled",
    "browser.download.alwaysOpenPanel",
    "dom.push.connection.enabled",
    "extensions.getAddons.cache.enabled",
    "media.gmp-manager.updateEnabled",
    "network.captive-portal-service.enabled",
    "network.connectivity-service.enabled",
)


def chromium(downloads):
    if not (driver := shutil.which("chromedriver")):
        pytest.skip("needs Chromium and chromedriver")
    options = webdriver.ChromeOptions()
    for flag in (_CHROMIUM_FLAGS + " --no-sandbox" * (os.geteuid() == 0)).split():
        options.add_argument(flag)
    browser = webdriver.Chrome(options, webdriver.ChromeService(driver))
    where = {"behavior": "allow", "downloadPath": str(downloads)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", where)
    return browser


def firefox(downloads):
    driver = shutil.which("geckodriver")
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if not (driver and program):
        pytest.skip("needs Firefox and geckodriver")
    options = webdriver.FirefoxOptions()
    options.binary_location = program
    options.add_argument("--headless")
    for name in _FIREFOX_SWITCHED_OFF:
        options.set_preference(name, False)
    options.set_preference("network.dns.disabled", True)
    options.set_preference("browser.download.folderList", 2)
    options.set_preference("browser.download.dir", str(downloads))
    return webdriver.Firefox(options, webdriver.FirefoxService(driver))
