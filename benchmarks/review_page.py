"""Times a bot's review page in Chromium: opening it, and each of a few searches.

    python -m benchmarks.review_page BOT [--runs 7]

A time lasts until the next frame is drawn. Each run has a new tab, since the first search
also reads the combinations.
"""

import argparse
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from tests.harness import RASA_NLG

from .comparison import Row, judged, print_table

TARGET_SECONDS = 1
_DRAWN = "await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));"
_OPENED = f"async () => {{ {_DRAWN} return performance.now(); }}"
_TIMED = f"""async ([id, value]) => {{
  const field = document.getElementById(id), start = performance.now();
  field[field.type === "checkbox" ? "checked" : "value"] = value;
  field.dispatchEvent(new Event("input", {{ bubbles: true }}));
  {_DRAWN}
  return performance.now() - start;
}}"""
_STEPS = {
    "Search for one letter": ("search", "j"),
    "Search that finds nothing": ("search", "no such words"),
    "Clear the search": ("search", ""),
    "Tick Fallbacks": ("only-fallback", True),
}


def one_run(browser: Browser, file: Path) -> dict[str, float]:
    page = browser.new_page()
    devtools = page.context.new_cdp_session(page)
    devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
    page.goto(file.as_uri())
    times = {"Open": page.evaluate(_OPENED)}
    metrics = {each["name"]: each["value"] for each in devtools.send("Performance.getMetrics")["metrics"]}
    times["Open, the main thread's processor time"] = 1000 * metrics["TaskDuration"]
    times |= {name: page.evaluate(_TIMED, list(step)) for name, step in _STEPS.items()}
    page.close()
    return {name: milliseconds / 1000 for name, milliseconds in times.items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bot", type=Path)
    parser.add_argument("--runs", type=int, default=7)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        file = Path(folder) / "review.html"
        subprocess.run([*RASA_NLG, "review", options.bot, "--out", file], check=True)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium") or "chromium")
        runs = [one_run(browser, file) for _ in range(options.runs)]
    times = {name: [run[name] for run in runs] for name in runs[0]}
    print_table(
        Row(
            name,
            f"best {min(each):.2f} s, median {statistics.median(each):.2f} s",
            target=judged(f"under {TARGET_SECONDS} s", min(each) < TARGET_SECONDS),
        )
        for name, each in times.items()
    )


if __name__ == "__main__":
    main()
