"""The programs that throughput.py and commands.py time, beside the product's own commands.

    python benchmarks/programs.py NAME ARGUMENT...

Each imports only what it needs, as the template server runs in Rasa's environment.
"""

import asyncio
import json
import sys
import time
from itertools import cycle, islice
from pathlib import Path
from types import SimpleNamespace


def templates(domain_file: str, port: str) -> None:
    """A template server on Rasa's own tracker and generator."""
    from rasa.core.nlg import TemplatedNaturalLanguageGenerator
    from rasa.shared.core.domain import Domain
    from rasa.shared.core.trackers import DialogueStateTracker
    from sanic import HTTPResponse, Request, Sanic, response

    domain, app = Domain.load(domain_file), Sanic("templates")
    generator = TemplatedNaturalLanguageGenerator(domain.responses)

    @app.post("/nlg")
    async def nlg(request: Request) -> HTTPResponse:
        call = request.json
        state, channel = call["tracker"], call["channel"]["name"]
        tracker = DialogueStateTracker.from_dict(state["sender_id"], state["events"], domain.slots)
        return response.json(
            await generator.generate(call["response"], tracker, channel, **call["arguments"])
        )

    app.run("127.0.0.1", int(port), access_log=False, backlog=1024)


def ceiling(port: str) -> None:
    """A Sanic handler that reads the body and does no work."""
    from sanic import HTTPResponse, Request, Sanic

    app = Sanic("ceiling")

    @app.post("/nlg")
    async def nlg(request: Request) -> HTTPResponse:
        return HTTPResponse(b'{"text":""}', content_type="application/json")

    app.run("127.0.0.1", int(port), access_log=False, motd=False, backlog=1024, single_process=True)


def llm(port: str) -> None:
    """Stands in for an LLM that takes no time: it puts a word before the prompt's example."""
    from sanic import HTTPResponse, Request, Sanic, response

    app = Sanic("llm")

    @app.post("/v1/chat/completions")
    async def chat(request: Request) -> HTTPResponse:
        text = request.json["messages"][-1]["content"].splitlines()[1]
        return response.json({"choices": [{"message": {"content": f"Well, {text}"}}]})

    app.run("127.0.0.1", int(port), access_log=False, motd=False, single_process=True)


def uncached(*words: str) -> None:
    """The real command line, but each request's replies are put together and ranked anew."""
    from rasa_neural_nlg.cli.main import main
    from rasa_neural_nlg.compose.composer import Composer

    # The ranking is remembered by the composer's result, so it goes with that.
    Composer.allowed_for = Composer._for_held
    sys.argv[1:] = words
    main()


def in_process(bot: str, replies: str) -> None:
    """Prints the seconds of a warm reply. The tracker stands in for Rasa's, with all the bot's slots."""
    from rasa_neural_nlg import NeuralNLG

    plugin = NeuralNLG(SimpleNamespace(kwargs={"bot": bot}))
    case = json.loads(Path(bot, "in_process.json").read_bytes())
    tracker = SimpleNamespace(
        events=[SimpleNamespace(type_name=each["event"], **each) for each in case["events"]],
        current_slot_values=case["slots"].copy,
        latest_message=None,
        get_latest_input_channel=str,
    )

    async def seconds_for(count: int) -> float:
        start = time.perf_counter()
        for name, arguments in islice(cycle(case["calls"]), count):
            reply = await plugin.generate(name, tracker, "rest", **arguments)
            if not reply or reply["neural_nlg"] != {"source": "model"}:
                raise SystemExit(f"not the model's reply: {reply}")
        return (time.perf_counter() - start) / count

    asyncio.run(seconds_for(min(int(replies), len(case["calls"]))))
    print(asyncio.run(seconds_for(int(replies))))


if __name__ == "__main__":
    {each.__name__: each for each in (templates, ceiling, llm, uncached, in_process)}[sys.argv[1]](
        *sys.argv[2:]
    )
