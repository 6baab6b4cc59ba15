from contextlib import ExitStack

import pytest

from tests.classroom.desk.desks import running
from tests.classroom.pages.browsing import PATIENCE, chromium


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    """Fails on a script's error, a breach of the page's policy, a dialog, or a request to anywhere but the desk."""
    page, trouble = browser.new_page(), []
    page.set_default_timeout(PATIENCE)
    page.on("console", lambda message: "Failed to load" in message.text or trouble.append(message.text))
    page.on("pageerror", lambda error: trouble.append(error.message))
    page.on("dialog", lambda dialog: (trouble.append(dialog.message), dialog.dismiss()))
    page.on("request", lambda request: request.url.startswith("http://127.0.0.1:") or trouble.append(request.url))
    yield page
    page.close()
    assert not trouble


@pytest.fixture
def desk():
    with ExitStack() as stack:
        yield lambda folder, *options: stack.enter_context(running(folder, *options))
