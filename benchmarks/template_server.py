"""The peer in throughput.py: a template server on Rasa's own tracker and generator.

In Rasa's environment: python benchmarks/template_server.py DOMAIN PORT
"""

import sys

from rasa.core.nlg import TemplatedNaturalLanguageGenerator
from rasa.shared.core.domain import Domain
from rasa.shared.core.trackers import DialogueStateTracker
from sanic import HTTPResponse, Request, Sanic, json

domain = Domain.load(sys.argv[1])
generator = TemplatedNaturalLanguageGenerator(domain.responses)
app = Sanic("templates")


@app.post("/nlg")
async def nlg(request: Request) -> HTTPResponse:
    call = request.json
    state = call["tracker"]
    tracker = DialogueStateTracker.from_dict(state["sender_id"], state["events"], domain.slots)
    return json(
        await generator.generate(call["response"], tracker, call["channel"]["name"], **call["arguments"])
    )


app.run("127.0.0.1", int(sys.argv[2]), access_log=False, backlog=1024)
