"""What holds on every view of the web page: signing in, lost connections, text, the keyboard, themes and width."""
# ruff: noqa: F811 - a fixture is imported under the name of its argument

import contextlib
import json

import pytest
from browser import Relay, archive_of, chromium, page  # noqa: F401
from daemons import WRONG_SUM_IN_C, daemon, services  # noqa: F401
from harness import SUM_IN_C
from selenium.webdriver.common.keys import Keys

pytestmark = pytest.mark.xdist_group("web")

MARKUP = '<img src=x onerror="document.title=1"><u id=planted>'
# Measured figures vary from run to run, so each first gets the widest text that it can have.
CLIPPED_CARDS = """
for (const figure of document.querySelectorAll(".figures strong")) figure.firstChild.textContent = "1,023.9 KiB";
const cards = [...document.querySelectorAll(".card")];
return cards.filter((card) => card.scrollWidth > card.clientWidth).map((card) => card.textContent);
"""


def upload(daemon, files):
    return daemon.call("POST", "/api/v1/uploads?name=class.zip", archive_of(files)).json["id"]


def test_a_wrong_token_is_named_and_the_address_is_kept(daemon, page):
    page.url = daemon.url
    page.driver.get(f"{daemon.url}/#token=wrong")
    page.sees(".notice.bad", "The token is wrong")
    page.visit("workers")
    page.find("[type=password]").send_keys(daemon.token, Keys.ENTER)
    page.sees("h1", "Workers")
    page.find("[aria-label='Sign out']").click()
    page.reload()
    page.sees("h1", "Sign in")
    assert page.texts(".notice") == []


def test_the_link_leaves_no_token_behind_and_a_new_tab_is_signed_in(daemon, page):
    page.sign_in(daemon)
    assert daemon.token not in page.driver.current_url + page.run("return JSON.stringify(localStorage)")
    first = page.driver.current_window_handle
    page.driver.switch_to.new_window("tab")
    try:
        page.visit("history")
        page.sees("h1", "History")
    finally:
        page.driver.close()
        page.driver.switch_to.window(first)


def test_a_lost_connection_is_shown_and_loses_nothing(services, page):
    daemon = services.daemon("-j", "1")
    daemon.get("languages")  # The first list tries each toolchain, which needs the slot.
    blocker = daemon.occupy()
    with contextlib.closing(Relay(daemon.port)) as relay:
        page.sign_in(daemon, relay.url)
        page.visit("problems/sum")
        page.drop(".editor", {"sum.c": SUM_IN_C.encode()})
        page.until(lambda: page.find("[aria-label=Language]").get_property("value") == "c")
        relay.cut()
        page.click("Submit")
        page.sees(".banner", "Connection lost")
        relay.up = True
        page.sees(".judgement h2", "Queued")
        relay.cut()
        page.sees(".banner", "Connection lost")
        daemon.call("DELETE", f"/api/v1/submissions/{blocker}")
        relay.up = True
        page.sees(".judgement h2", "Accepted")
        page.until(lambda: page.texts(".banner[role=alert]") == [""])
        page.visit("history")
        page.until(lambda: page.texts(".history .badge") == ["Accepted"])
        page.driver.get("about:blank")


def test_markup_stays_text(grader, daemon, page):
    # First, or the folder would be taken for the problem of that name.
    batch = upload(daemon, {f"{MARKUP}/sum.c": SUM_IN_C, f"{MARKUP}/{MARKUP}.pdf": "%PDF", "bo/sum.c": SUM_IN_C})
    grader.plain_problem(f"problems/{MARKUP}", [(MARKUP, "1\n")])
    (grader.home / "problems" / MARKUP / "1.in").rename(grader.home / "problems" / MARKUP / "sample.in")
    (grader.home / "problems" / MARKUP / "1.ans").rename(grader.home / "problems" / MARKUP / "sample.ans")
    grader.write(f"problems/{MARKUP}/problem.md", f"Text {MARKUP} and [link](javascript:alert(1)), `{MARKUP}`\n")
    printer = f"#include <stdio.h>\nint main(void) {{ puts({json.dumps(MARKUP)}); }}\n"
    wrong = daemon.submit(printer, name=f"{MARKUP}.c")
    broken = daemon.submit(f"#error {MARKUP}\n")

    def shown_as_text(*selectors):
        for selector in selectors:
            page.sees(selector, MARKUP)
        assert page.texts("main img, #planted, [href^=javascript]") == []

    page.sign_in(daemon)
    shown_as_text(".row-link")
    page.find("[type=search]").send_keys("planted", Keys.ENTER)
    shown_as_text("h1", ".prose code", ".example")
    assert page.texts(".prose")[0].startswith("Text [picture: x]")
    page.visit(f"submissions/{wrong}")
    shown_as_text("h1", "[aria-label=Output]")
    page.visit(f"submissions/{broken}")
    shown_as_text(".log", ".source .remark")
    page.visit(f"batches/{batch}")
    shown_as_text("[aria-label=Grades]", "[aria-label='Skipped files']")
    page.visit("history")
    shown_as_text(".row-link", ".below")
    page.visit(f"submissions/{MARKUP}")
    shown_as_text(".notice.bad")


def test_the_keyboard_alone_gets_from_the_list_to_the_cause(daemon, page):
    def tab_to(name):
        for _ in range(30):
            page.press(Keys.TAB)
            if page.run("const e = document.activeElement; return e.ariaLabel ?? e.textContent") == name:
                ringed = "document.activeElement.closest('.code-area') ?? document.activeElement"
                assert page.run(f"return getComputedStyle({ringed}).outlineStyle") == "solid"
                return
        pytest.fail(f"Tab never reached {name}")

    page.sign_in(daemon)
    page.press("/", "sum", Keys.ENTER)
    page.sees("h1:focus", "sum")
    page.sees("option[value=c]")
    tab_to("Language")
    page.press(Keys.HOME)
    tab_to("Source code")
    page.press(WRONG_SUM_IN_C)
    page.press(Keys.ENTER, holding=Keys.CONTROL)
    page.sees(".judgement a")
    page.press(Keys.ESCAPE)
    tab_to("Run")
    page.press(Keys.ENTER)
    page.sees(".run", "Finished")
    tab_to("See what went wrong")
    page.press(Keys.ENTER)
    page.sees(".failure mark", "-1")
    tab_to("Explain")


def test_every_view_fits_a_narrow_screen_and_survives_a_reload(daemon, page):
    report = daemon.judge(WRONG_SUM_IN_C, name="long" * 40 + ".c")
    views = {
        "problems?q=1": ".row-link",
        "problems/1103?lang=ko": ".example",
        f"submissions/{report['id']}": ".tests",
        "batches": ".drop-area",
        f"batches/{upload(daemon, {'long' * 30 + '/sum.c': SUM_IN_C, 'bo/sum.c': SUM_IN_C})}": ".pinned",
        "history?verdict=WA": ".history .row-link",
        "workers": ".usage",
        "nowhere": ".notice.bad",
    }
    page.emulate(width=340, height=700)
    page.sign_in(daemon)
    for address, content in views.items():
        page.visit(address)
        page.reload()
        page.sees(content)
        assert page.address == address
        assert page.run("return document.documentElement.scrollWidth") <= 340, address
        assert page.run(CLIPPED_CARDS) == [], address


def test_the_theme_follows_the_system_until_it_is_switched(daemon, page):
    def is_dark():
        colour = page.run("return getComputedStyle(document.querySelector('.top')).backgroundColor")
        return int(colour.removeprefix("rgb(").split(",")[0]) < 128

    page.sign_in(daemon)
    assert not is_dark()
    page.emulate(scheme="dark")
    assert is_dark()
    page.find("[aria-label^=Switch]").click()
    page.reload()
    page.sees("h1", "Problems")
    assert not is_dark()


def test_workers_and_the_queue(grader, services, page):
    store = ("--store", grader.home / "store.db")
    daemon = services.daemon("-j", "0", *store)
    daemon.submit()
    page.sign_in(daemon)
    page.click("Workers")
    page.sees(".empty", "No worker is running")
    page.sees(".notice.warn", "1 submission waits for a worker that can run c")
    figures = dict(zip(page.texts(".statistics dt"), page.texts(".statistics dd")))
    assert figures["Queued"] == "1" and figures["Longest wait now"].endswith("s")
    services.worker("-j", "1", "--name", "bench-7", *store)
    page.until(lambda: [row[:2] for row in page.rows("main")] == [["bench-7", "0 of 1"]])
    page.sees(".statistics", "Queued0")
