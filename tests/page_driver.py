"""The web page as a test handles it."""

import base64
import re
import shutil
import subprocess
from html import unescape

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.print_page_options import PrintOptions
from selenium.webdriver.support.select import Select
from selenium.webdriver.support.wait import WebDriverWait

# Firefox has no narrower window. The page's style is the same at all widths below it.
_NARROWEST = 500
_MARKS = """
const written = (phrase) => {
    const parts = [...phrase.querySelectorAll(":scope > .brace > .brackets > .phrase")];
    const inside = parts.length ? `(${parts.map(written).join(" ")})` : phrase.textContent;
    return phrase.matches(".none") ? inside : `${inside}/${phrase.classList[1]}`;
};
return [...document.querySelectorAll(".line")].map(
    (line) => [...line.querySelectorAll(":scope > .phrase")].map(written).join(" "));
"""


class Page:
    def __init__(self, browser, downloads):
        self.browser, self.downloads, self.run = browser, downloads, browser.execute_script

    def open(self, path):
        self.browser.get(path.as_uri())
        assert self.each("header", "1"), "the scripts did not run to their end"
        self.run("window.errors = []; addEventListener('error', (e) => errors.push(e.message))")
        return self

    def resize(self, width):
        window = max(width, _NARROWEST)
        if self.run("return outerWidth") != window:
            self.browser.set_window_size(window, 900)
            self.wait(lambda: self.run("return innerWidth") == window)
        self.run("document.body.style.width = arguments[0]", f"{width}px" * (width < window))

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def click(self, *selectors):
        for selector in selectors:
            self.touch(self.find(selector))

    def touch(self, element):
        """A driver would click on the header, if the element had scrolled under it."""
        self.run("arguments[0].scrollIntoView({block: 'nearest'})", element)
        element.click()

    def press(self, row, text):
        """A button of the dialog."""
        self.click(f"#{row} button:nth-child({self.each(f'#{row} button').index(text) + 1})")

    def each(self, selector, expression="e.textContent"):
        """A value for each element `e` that is displayed."""
        found = "[...document.querySelectorAll(arguments[0])].filter(e => e.checkVisibility())"
        return self.run(f"return {found}.map(e => {expression})", selector)

    def marks(self):
        """Each sentence as it is drawn: (我的/attribute 妹妹/head)/subject 笑/predicate 。"""
        return self.run(_MARKS)

    def cards(self):
        return self.each(".word", "[...e.querySelectorAll('b, i')].map(part => part.textContent)")

    def actions(self):
        return ActionChains(self.browser, duration=0)

    def keys(self, *keys):
        self.actions().send_keys(*keys).perform()

    def wait(self, condition):
        return WebDriverWait(self.browser, 60, 0.02).until(lambda _: condition())

    def overflow(self):
        return self.run("return document.body.scrollWidth - document.body.clientWidth")

    def edit(self, word):
        self.touch(self.each(".word", "e")[self.each(".word b").index(word)])

    def edit_phrase(self, text):
        selector = ".phrase:not(.open)"
        self.touch(self.each(selector, "e.querySelector('b')")[self.each(selector).index(text)])

    def choose(self, field, value):
        Select(self.find(f"#{field}")).select_by_value(str(value))

    def warns_on_leaving(self):
        return self.run("return !dispatchEvent(new Event('beforeunload', {cancelable: true}))")

    def save(self, button="#save"):
        """The file that the page says to look for."""
        self.click(button)
        name = re.search(r"\S+\.(conllu|html)", self.find("#saved-file").text)[0]
        saved = self.downloads / name
        self.wait(lambda: saved.exists() and saved.read_bytes().endswith((b"\n\n", b"</html>\n")))
        return saved

    def printed(self, pdf):
        """On A4, each sheet's runs of text as (text, left, top, right, bottom), in points."""
        if not shutil.which("pdftotext"):
            pytest.skip("needs pdftotext")
        paper = PrintOptions()
        paper.page_width, paper.page_height, paper.shrink_to_fit = 21, 29.7, False
        pdf.write_bytes(base64.b64decode(self.browser.print_page(paper)))
        command = ["pdftotext", "-bbox", pdf, "-"]
        boxes = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
        run = r'<word xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</word>'
        return [
            [(unescape(text), *map(float, box)) for *box, text in re.findall(run, sheet)]
            for sheet in boxes.split("<page ")[1:]
        ]
