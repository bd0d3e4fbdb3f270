"""Every measure of one completer on a set of acts."""

from collections.abc import Callable

from ml.completion.completer import Completer
from ml.evaluation.clerk import Suggest, Tally, type_span, windows
from ml.evaluation.prediction import score_predictions

WINDOW = 400


def ghost_text_of(completer: Completer) -> Suggest:
    return lambda before: suggestion.text if (suggestion := completer.suggest(before)) else ""


def evaluate(
    completer: Completer,
    texts: list[str],
    window: int | None = WINDOW,
    report: Callable[[float], None] = lambda done: None,
) -> dict[str, float]:
    """Types a window of each act, or each act whole. `report` gets the share of acts done."""
    tally, spans = Tally(), list(windows(texts, window))
    for number, (text, span) in enumerate(spans, 1):
        type_span(text, span, ghost_text_of(completer), tally)
        report(number / len(spans))
    return {
        "acts": len(texts),
        "characters": tally.characters,
        "keys": tally.keys,
        "saved": tally.saved,
        "suggestions": tally.shown,
        "precision": tally.precision,
        "shown": tally.shown_per_100,
        "hurried_saved": tally.hurried_saved,
        **score_predictions(completer, spans)._asdict(),
        "latency_p50_ms": tally.latency_ms(50),
        "latency_p95_ms": tally.latency_ms(95),
    }
