"""Working the desk in a browser, at the pace of a person."""

from playwright.sync_api import expect

from tests.classroom.pages.browsing import PATIENCE

expect.set_options(timeout=PATIENCE)

DECIDING = ("a", "o", "f", "u", "Shift+A")
PAUSE = 350


def keys(page, *strokes):
    """A string of several characters is typed, unless it names a key. A key that decides follows a pause."""
    for stroke in strokes:
        if stroke in DECIDING:
            page.wait_for_timeout(PAUSE)
        is_a_key = len(stroke) == 1 or stroke in ("Enter", "Tab", "Escape", "ArrowDown", "Shift+A")
        (page.keyboard.press if is_a_key else page.keyboard.type)(stroke)
        at_rest(page)


def at_rest(page):
    expect(page.locator("html")).not_to_have_attribute("aria-busy", "true")


def shows(page, heading):
    expect(page.locator("h1")).to_have_text(heading)
    page.wait_for_load_state()
