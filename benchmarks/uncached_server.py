"""For throughput.py: the real server, but it searches anew at each request for the responses named.

python benchmarks/uncached_server.py RESPONSE,RESPONSE serve BOT ...
"""

import sys

from rasa_neural_nlg.cli.main import main
from rasa_neural_nlg.generator.cache import Cache

uncached, cached = sys.argv.pop(1).split(","), Cache.get
Cache.get = lambda self, key: None if key[0] in uncached else cached(self, key)
main()
