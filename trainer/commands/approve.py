"""rasa-nlg approve"""

import shlex
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import typer

from rasa_neural_nlg.cli.options import BotFolder, DomainPath, ModelFolder
from rasa_neural_nlg.errors import UserError


def command(
    folder: BotFolder = Path(),
    everything: Annotated[
        bool,
        typer.Option(
            "--all",
            help="Approve every draft unread. Replies may then be ungrammatical, or say something false.",
        ),
    ] = False,
    web: Annotated[bool, typer.Option("--web", help="Answer on a page in the browser.")] = False,
    port: Annotated[
        int, typer.Option(min=0, max=65535, metavar="N", help="The page's port. 0 takes a free one.")
    ] = 5057,
    model: ModelFolder = None,
    domain: DomainPath = None,
) -> None:
    """Answer yes or no to drafts, starting with those that help the most replies."""
    from rasa_neural_nlg.bot.project import default_model_folder, load_bot
    from rasa_neural_nlg.bot.proposals import Status

    from ..drafts.approval import domain_additions, step_through
    from ..drafts.report import waiting_notice
    from ..drafts.session import Session
    from ..drafts.unattended import approve_all
    from ..sources.project import read_evidence

    if web and everything:
        raise UserError("--all asks nothing, so it has no page. Give --all or --web.")
    bot = load_bot(folder, domain)
    session = Session(bot, read_evidence(bot).with_usage_in(model or default_model_folder(folder), bot))
    if web:
        from ..web.app import serve_page

        print("Drafting…", flush=True)
        session.next_question()  # here, rather than behind an empty tab
        serve_page(session, port, _open_page)
        print("", *session.standings(), *session.parser_notes(), sep="\n")
    else:
        print(*(approve_all(session) if everything else step_through(session)), sep="\n")
    if decided := session.decided:
        print(f"Approved {decided[Status.APPROVED]:,} and rejected {decided[Status.REJECTED]:,}.")
    for line in waiting_notice(folder):
        print(line)
    if decided[Status.APPROVED]:
        print(f"They are served at once. To rank them, run: rasa-nlg train {shlex.quote(str(folder))}")
    if additions := domain_additions(bot):
        print("\nAdd these to the domain, and have their actions send them with response= and the values:")
        print("responses:", *additions, sep="\n")


def _open_page(address: str) -> None:
    print(f"Answer the drafts at {address}\nEach answer is saved at once; Ctrl+C stops.", flush=True)
    if sys.stdout.isatty():  # some browsers return only once they are closed
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
