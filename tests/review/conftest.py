import pytest


@pytest.fixture
def page(browser):
    """Fails the test on a script's error, or on anything that the page's own policy blocks."""
    page, errors = browser.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    yield page
    page.close()
    assert not errors
