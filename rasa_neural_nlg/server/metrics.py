"""Prometheus metrics. Each worker counts in its own row of shared memory, and a scrape adds the rows."""

import mmap
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import TYPE_CHECKING

from ..responder import Reason, Reply

if TYPE_CHECKING:
    from prometheus_client import Metric

CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8"
_BOUNDS = (0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0)
_STATUSES = (400, 401, 403, 404, 405, 408, 413, 500, 503)
# A row starts with one column a latency bucket, the unbounded one included.
_NAMED = ("seconds", "stale", "unsaid", None, *Reason, *_STATUSES)
_COLUMN = {name: column for column, name in enumerate(_NAMED, len(_BOUNDS) + 1)}
_WIDTH = len(_BOUNDS) + 1 + len(_NAMED)


class Metrics:
    """Made before the workers fork. It needs no lock and no file, and a restarted worker counts on."""

    def __init__(self, workers: int = 1) -> None:
        self._cells = memoryview(mmap.mmap(-1, workers * _WIDTH * 8)).cast("d")
        self.count_as(0)

    def count_as(self, worker: int) -> None:
        self._row = self._cells[worker * _WIDTH : (worker + 1) * _WIDTH]

    def replied(self, reply: Reply, seconds: float) -> None:
        self._row[_COLUMN[reply.reason]] += 1
        self._row[_COLUMN["unsaid"]] += bool(reply.unsaid)
        self._row[_COLUMN["seconds"]] += seconds
        self._row[bisect_left(_BOUNDS, seconds)] += 1

    def refused(self, status: int) -> None:
        self._row[_COLUMN.get(status, _COLUMN[400])] += 1

    def set_stale(self, is_stale: bool) -> None:
        self._row[_COLUMN["stale"]] = is_stale

    def exposition(self) -> bytes:
        from prometheus_client import generate_latest  # here, to keep it out of the server's start

        return generate_latest(self)

    def collect(self) -> Iterator["Metric"]:
        from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily

        columns = [sum(self._cells[column::_WIDTH]) for column in range(_WIDTH)]
        total = {name: columns[column] for name, column in _COLUMN.items()}
        replies = CounterMetricFamily("rasa_nlg_replies", "Replies, by who worded them.", labels=["source"])
        replies.add_metric(["model"], total[None])
        replies.add_metric(["template"], sum(total[reason] for reason in Reason))
        yield replies
        fallbacks = CounterMetricFamily(
            "rasa_nlg_fallbacks", "Replies that are not the model's, by reason.", labels=["reason"]
        )
        for reason in Reason:
            fallbacks.add_metric([reason.value], total[reason])
        yield fallbacks
        yield CounterMetricFamily("rasa_nlg_unsaid", "Replies that left a set slot unsaid.", total["unsaid"])
        refusals = CounterMetricFamily("rasa_nlg_refusals", "Refused requests, by status.", labels=["status"])
        for status in _STATUSES:
            refusals.add_metric([str(status)], total[status])
        yield refusals
        yield HistogramMetricFamily(
            "rasa_nlg_reply_seconds",
            "Time from a received body to its encoded reply.",
            buckets=list(zip([*map(str, _BOUNDS), "+Inf"], accumulate(columns), strict=False)),
            sum_value=total["seconds"],
        )
        yield GaugeMetricFamily(
            "rasa_nlg_stale", "1 while a broken file keeps an older state in service.", min(total["stale"], 1)
        )
