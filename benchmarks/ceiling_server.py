"""The ceiling in throughput.py: a plain Sanic handler that reads the body and does no work.

python benchmarks/ceiling_server.py PORT
"""

import sys

from sanic import HTTPResponse, Request, Sanic

app = Sanic("ceiling")


@app.post("/nlg")
async def nlg(request: Request) -> HTTPResponse:
    # Sanic has read the whole body by now.
    return HTTPResponse(b'{"text":""}', content_type="application/json")


app.run("127.0.0.1", int(sys.argv[1]), access_log=False, motd=False, backlog=1024, single_process=True)
