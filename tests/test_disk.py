"""A write that fails leaves the earlier file whole, and its error names the file."""

import sys

from harness import rasa_nlg, run
from rasa_neural_nlg.disk import replace_file
from serving import small_bot

# A limit on a file's size fails a write part of the way through, as a full disk does.
WITH_LITTLE_ROOM = """
import resource
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
import rasa_neural_nlg.__main__
"""


def test_a_full_disk_leaves_the_earlier_review_page(tmp_path):
    bot, page = small_bot(tmp_path), tmp_path / "pages" / "review.html"
    rasa_nlg("review", bot, "--out", page)
    earlier = page.read_bytes()
    done = run([sys.executable, "-B", "-c", WITH_LITTLE_ROOM, "review", bot, "--out", page], check=False)
    assert (done.returncode, done.stderr) == (1, f"error: {page}: File too large.\n")
    assert page.read_bytes() == earlier and list(page.parent.iterdir()) == [page]


def test_the_review_page_may_go_to_standard_output(tmp_path):
    assert "</html>" in rasa_nlg("review", small_bot(tmp_path), "--out", "/dev/stdout").stdout


def test_a_replaced_file_keeps_its_mode_and_the_link_to_it(tmp_path):
    file, link = tmp_path / "file", tmp_path / "link"
    file.touch(0o600)
    link.symlink_to(file)
    replace_file(link, b"new")
    assert (link.is_symlink(), file.read_bytes(), file.stat().st_mode & 0o777) == (True, b"new", 0o600)
