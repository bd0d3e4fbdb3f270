"""Types the same acts at many prices, and runs the network once for each place."""

from collections.abc import Iterable
from functools import cache

from ml.completion.completer import Completer
from ml.completion.plan import Prices, plan
from ml.evaluation.clerk import Span, Tally, type_all


class Replay:
    def __init__(self, completer: Completer) -> None:
        self._survey = cache(lambda before: completer.offers(before).survey())

    def type(self, spans: Iterable[Span], prices: Prices) -> Tally:
        def ghost_text(before: str) -> str:
            forecast, ends = self._survey(before)
            chosen = plan(forecast, ends, prices)
            return forecast.text[: chosen.end] if chosen.gain > 0 else ""

        return type_all(spans, ghost_text)
