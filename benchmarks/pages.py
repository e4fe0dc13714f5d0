"""Times the three pages in Chromium: the review page, the playground and the approval page.

    python -m benchmarks.pages BOT... [--runs 5]

A time is the median, and lasts until the next frame is drawn. The bots are copied, as approving edits them.
"""

import argparse
import os
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import redirect_stdout
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from rasa_neural_nlg.bot.proposals import PROPOSALS_FILE
from tests.harness import RASA_NLG, free_port, rasa_nlg, running, serve

_DRAWN = "() => new Promise((done) => requestAnimationFrame(() => setTimeout(done)))"


def _seconds(page: Page, step: Callable[[], object]) -> float:
    start = time.perf_counter()
    step()
    page.evaluate(_DRAWN)
    return time.perf_counter() - start


def _answered(page: Page, path: str, step: Callable[[], object]) -> float:
    def until_answered() -> None:
        with page.expect_response(lambda response: path in response.url) as answer:
            step()
        answer.value.body()

    return _seconds(page, until_answered)


def one_run(browser: Browser, bot: Path) -> Iterator[tuple[str, float]]:
    page = browser.new_page()
    page.set_default_timeout(600_000)
    yield "Review: open", _seconds(page, lambda: page.goto((bot / "review.html").as_uri()))
    yield "Review: search", _seconds(page, lambda: page.fill("#search", "j"))
    with serve(bot) as server:
        yield (
            "Playground: first reply",
            _answered(page, "/try", lambda: page.goto(f"{server.url}/playground")),
        )
        yield (
            "Playground: a key",
            _answered(page, "/try", lambda: page.locator("#slots input").first.press("x")),
        )
        page.goto("about:blank")
    (bot / PROPOSALS_FILE).unlink(missing_ok=True)
    port, start = free_port(), time.perf_counter()
    with running([*RASA_NLG, "approve", bot, "--web", "--port", port], port) as approval:
        page.goto(approval.url)
        yield "Approval: from launch to the first question", time.perf_counter() - start
        page.wait_for_timeout(2000)  # an author reads first
        yield "Approval: an answer", _answered(page, "/answer", lambda: page.keyboard.press("s"))
    page.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("bots", nargs="+", type=Path)
    parser.add_argument("--runs", type=int, default=5)
    options, times = parser.parse_args(), dict[str, list[float]]()
    with sync_playwright() as playwright, Path(os.devnull).open("w") as null, redirect_stdout(null):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium") or "chromium")
        for source in options.bots:
            with tempfile.TemporaryDirectory() as scratch:
                first = shutil.copytree(source, Path(scratch, "bot"))
                rasa_nlg("review", first, "--out", first / "review.html")
                copies = (shutil.copytree(first, Path(scratch, str(at))) for at in range(options.runs))
                runs = [dict(one_run(browser, copy)) for copy in copies]
            for name in runs[0]:
                times.setdefault(name, []).append(statistics.median(run[name] for run in runs))
    print("| |", " | ".join(bot.name for bot in options.bots), "|")
    print("|---" * (len(options.bots) + 1) + "|")
    for name, own in times.items():
        print(f"| {name} |", " | ".join(f"{each:.2f} s" for each in own), "|")


if __name__ == "__main__":
    main()
