"""The tutorial's commands print what it shows."""

import os
import re
import shlex
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

from harness import EXAMPLE_BOT, PATIENCE, ROOT, copy_bot, free_port, running


def test_the_tutorial_goes_from_templates_to_a_served_reply(tmp_path, parsers):
    copy_bot(EXAMPLE_BOT, tmp_path / "example_bot")
    port = free_port()
    page = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8").replace("5056", str(port))
    env = parsers | {"PATH": f"{Path(sys.executable).parent}:{os.environ['PATH']}", "no_proxy": "127.0.0.1"}
    printed = ""
    with ExitStack() as servers:
        for kind, block in re.findall(r"(?s)```(console|yaml)\n(.*?)```", page):
            if kind == "yaml" and "endpoints.yml" not in block:
                (tmp_path / "mybot" / "nlg.yml").write_text(block)
            for command, shown in re.findall(r"(?m)^\$ (.*)\n((?:[^$].*\n)*)", block):
                if command.endswith("&"):
                    servers.enter_context(running(shlex.split(command[:-1]), port, cwd=tmp_path, env=env))
                    continue
                printed = subprocess.run(
                    command, shell=True, cwd=tmp_path, env=os.environ | env, input="y\n" * 3,
                    capture_output=True, encoding="utf-8", check=True, timeout=PATIENCE,
                ).stdout  # fmt: skip
                assert all(part.strip() in printed for part in shown.split("...\n")), (command, printed)
    assert '"source":"model"' in printed
