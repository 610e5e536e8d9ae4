"""`blindcard demo`, played in a real browser."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.rig.process import clean_environment

BROWSER = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
needs_browser = pytest.mark.skipif(BROWSER is None, reason="no Chromium or Chrome on PATH")
_NO_CALLS_HOME = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
]


class Demo:
    def __init__(self, page):
        self.page, self.log = page, page.get_by_role("log")

    def command(self, name, **options):
        self.page.get_by_role("textbox", name="Message").press_sequentially(name)
        self.page.get_by_role("option", name=name).click()
        for option, value in options.items():
            self.page.get_by_role("option", name=option).click()
            self.page.get_by_role("option", name=value, exact=True).click()
        self.page.get_by_role("button", name="Send").click()

    def press(self, label, then):
        self.log.get_by_role("button", name=label, disabled=False).last.click()
        self.see(then)

    def see(self, text):
        expect(self.log).to_contain_text(text, timeout=30_000)

    def become(self, name):
        with self.page.expect_response("**/api/action"):
            self.page.get_by_role("combobox", name="Viewing as").select_option(label=name)

    def identity_deal(self):
        self.command("/identity start")
        self.press("Add computer", "Byte")
        self.press("Deal", "deal 1")
        self.press("Ready", "your view")
        self.see("Alice to flip")
        self.press(re.compile(r"^[A-D][1-4]$"), "Byte 🤖 to flip")
        self.see("Alice to flip")  # the computer moves with nobody clicking
        self.press("Answer", "Which card is yours?")
        self.press(re.compile("[♠♥♣♦]"), "Is your card")
        self.press("Confirm", "Deal 1: the cards")
        picture = self.log.get_by_role("img", name="Alice held the")
        picture.scroll_into_view_if_needed()
        expect(picture).to_have_js_property("naturalWidth", 720)


@contextmanager
def open_demo(scripts, folder):
    command = [shutil.which("blindcard", path=scripts), "demo", "--no-browser"]
    environment = clean_environment() | {"REVEAL_SECONDS": "0"}
    environment.pop("PYTHONPATH", None)
    process = subprocess.Popen(
        command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True
    )
    try:
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=BROWSER, args=_NO_CALLS_HOME)
            page = browser.new_page(viewport={"width": 390, "height": 1400})
            page.goto(re.search(r"http://127\.0\.0\.1\S+", process.stdout.readline())[0])
            yield Demo(page)
    finally:
        process.terminate()
        printed, _ = process.communicate(timeout=30)
    assert "Traceback" not in printed
    assert list(folder.iterdir()) == []


@needs_browser
def test_a_deal_and_a_duel_in_the_browser(tmp_path):
    with open_demo(Path(sys.executable).parent, tmp_path) as demo:
        demo.see("On your own?")
        demo.identity_deal()
        demo.command("/table leave")
        demo.see("wins by forfeit")
        demo.command("/peeker")
        demo.see("challenges anyone")
        demo.become("Bob")
        demo.press("Accept", "Draw 1 of 52")
        players = ["Alice", "Bob"][:: 1 if "Alice to call" in demo.log.inner_text() else -1]
        for draw in range(52):
            demo.become(players[draw % 2])
            demo.press("Low", f"Draw {draw + 2} of 52" if draw < 51 else "the showdown")
        for player, then in zip(players, ("sealed", "Last draw"), strict=True):
            demo.become(player)
            demo.press("Choose hand", "Best five")
            demo.press("Play best five", then)
