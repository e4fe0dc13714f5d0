"""What is slow to make, and so is made once for all tests. Copy a folder before you change it."""

import os
import shutil
from pathlib import Path

import pytest

from harness import EXAMPLE_BOT, ROOT, copy_bot, free_port, rasa_nlg, run, running, with_language_slot
from installing import plain_install

# These models take seconds to load, so only their own tests use them.
os.environ["RASA_NLG_SCREEN_MODEL"] = "none"
os.environ["RASA_NLG_TEACHER"] = "none"


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each file runs in one worker, and all that need Rasa's model in the same, so it is trained once."""
    with_rasa = {item.path for item in items if "rasa_model" in item.fixturenames}
    for item in items:
        item.add_marker(pytest.mark.xdist_group("rasa" if item.path in with_rasa else item.path.stem))


@pytest.fixture(scope="session")
def rasa_python():
    """The interpreter of the environment that holds Rasa."""
    python = ROOT / Path(os.environ.get("RASA_ENV", ".venv-rasa")) / "bin" / "python"
    if not python.exists():
        pytest.fail(f"{python} is missing. Run `make test`, or set RASA_ENV to an environment with Rasa 3.6.")
    return python


@pytest.fixture(scope="session")
def lowest_python(rasa_python, tmp_path_factory):
    """A Python 3.10 with the plain install, and each of its dependencies at its lower bound."""
    return plain_install(rasa_python, "lowest-direct", tmp_path_factory.mktemp("lowest"))


@pytest.fixture(scope="session")
def parsers():
    """The environment variables under which a command finds spaCy's English and German models."""
    folders = [path.parent for path in (ROOT / ".venv-spacy").rglob("*_core_*.dist-info")]
    if not folders:
        pytest.fail("spaCy's models are missing. Run `make test`.")
    return {"PYTHONPATH": str(folders[0])}


@pytest.fixture(scope="module")
def browser():
    """Real Chromium. It is closed after each module, as Playwright keeps an event loop running."""
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium") or "chromium")
        yield browser
        browser.close()


@pytest.fixture(scope="session")
def example_bot(tmp_path_factory):
    """A copy of the example bot, with its NLG model in models/nlg."""
    folder = copy_bot(EXAMPLE_BOT, tmp_path_factory.mktemp("nlg") / "example_bot")
    rasa_nlg("train", folder, "--seed", 1)
    return folder


@pytest.fixture(scope="session")
def rasa_model(rasa_python, tmp_path_factory):
    """Rasa's own model archive of the example bot, with a slot for the user's language."""
    folder = with_language_slot(copy_bot(EXAMPLE_BOT, tmp_path_factory.mktemp("rasa") / "example_bot"))
    run([rasa_python, "-m", "rasa", "train", "--fixed-model-name", "example"], cwd=folder)
    return folder / "models" / "example.tar.gz"


@pytest.fixture(scope="session")
def action_server(rasa_python):
    """The URL of the example bot's actions, as `action_endpoint` takes it."""
    port = free_port()
    command = [rasa_python, "-m", "rasa_sdk", "--actions", "actions", "--port", port]
    with running(command, port, cwd=EXAMPLE_BOT, env={"SANIC_HOST": "127.0.0.1"}) as server:
        yield f"{server.url}/webhook"
