"""`train` on a Rasa project: what it reads, drafts, trains and tells."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Sequence
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from msgspec import structs

from rasa_neural_nlg.bot.project import Bot, load_bot
from rasa_neural_nlg.generator.folder import write_folder

from ..choices.learn import learn_choices
from ..drafts.ledger import updating
from ..drafts.session import Session
from ..drafts.unattended import approve_all
from ..sources.project import Evidence, read_evidence
from .bot_data import learned_scripts, prepare_bot, refuse_too_wide
from .collector import without_collector
from .dataset import Dataset
from .last_model import LastModel
from .recipes import for_bot
from .summary import coverage_of, summary


@dataclass(frozen=True)
class BotTraining:
    folder: Path
    domain: Path | None
    out: Path
    arch: str | None
    seed: int
    device: str | None
    pretraining: Sequence[str]

    def run(self, conversations: Sequence[str], approves: bool, is_fresh: bool) -> list[str]:
        """Returns what to tell the user at the end."""
        # Loading torch and training take one core, and reading the bot and its coverage another.
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _end_with_parent) as network:
            network.submit(_load_torch)
            bot, evidence, notes = self._read(conversations, approves)
            choices, chosen = learn_choices(bot, evidence.values, self.out, self.arch)
            learned = learned_scripts(bot, evidence)
            last = (
                None
                if is_fresh
                else LastModel.worth_keeping(self.out, learned, for_bot(self.arch).arch, self.seed)
            )
            own = {script: each for script, each in learned.items() if not last or script.key in last.edited}
            dataset = prepare_bot(bot, evidence, self.seed, own, is_part=bool(last))
            trained = network.submit(self._train, dataset)
            edited = {script.response for script in own} if last else None
            coverage = coverage_of(bot, evidence, edited)
            training, parts = trained.result()
        spec = structs.replace(dataset.spec, training=training, choices=choices)
        write_folder(self.out, *(last.joined(spec, parts) if last else (spec, parts)))
        if coverage.drafts and not approves:
            with updating(bot.folder) as ledger:
                ledger.propose(coverage.drafts)
        return [*chosen, *summary(bot, coverage, edited), *(notes if approves else coverage.notes)]

    def _read(self, conversations: Sequence[str], approves: bool) -> tuple[Bot, Evidence, list[str]]:
        bot = load_bot(self.folder, self.domain)
        refuse_too_wide(bot)
        evidence = read_evidence(bot)
        if conversations:
            from ..drafts.logged import learn_from_conversations

            usage, report = learn_from_conversations(bot, conversations, approves)
            print(report, flush=True)
            bot, evidence = load_bot(self.folder, self.domain), evidence.joined(usage)
        if not approves:
            return bot, evidence, []
        notes = approve_all(Session(bot, evidence))
        return load_bot(self.folder, self.domain), evidence, notes

    def _train(self, dataset: Dataset) -> tuple[dict[str, Any], dict[str, bytes]]:
        from .build import train_model

        return train_model(dataset, for_bot(self.arch), self.seed, self.device, self.pretraining)


@without_collector()
def _load_torch() -> None:
    """With the compiler, which torch's optimizers import on first use."""
    import_module(".build", __package__)
    import_module("torch._dynamo")
    gc.freeze()  # or later collections, and the one at exit, go through all of it


def _end_with_parent() -> None:
    def wait() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)
    threading.Thread(target=wait, daemon=True).start()
