"""The object that the editor, the command line and the benchmarks all call."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from itertools import islice
from pathlib import Path

from ml.archive.index import ArchiveIndex, refresh_index
from ml.completion import guard
from ml.completion.devices import PlacedNetwork, best_device, open_network
from ml.completion.known import KnownFacts, card_text
from ml.completion.length import Stop, best_stop, least_usefulness, usefulness, wasted_keys
from ml.completion.methods import Method, caution_of, make_mixer
from ml.completion.names import begun_name, other_cases
from ml.completion.passages import Passages
from ml.completion.predictor import Predictor
from ml.completion.search import Step, WordSearch
from ml.completion.settings import CompletionSettings
from ml.completion.tokens import Draft
from ml.models.folder import STARTER, ModelFolder
from ml.models.vocabulary import plain
from ml.refusal import Refusal

_MOST_WASTED_KEYS = 1.5
_LEAST_NEXT_WORD = 0.15
_LEAST_ALTERNATIVE = 0.005
_ALTERNATIVES = 5
_SURE = 0.5


@dataclass(frozen=True)
class Suggestion:
    text: str
    """Exactly what Tab inserts."""
    confidence: float
    """The chance that at least its first word is right."""


class Completer:
    """An answer depends on the arguments and on `home`, never on earlier calls. For one thread at a time."""

    def __init__(
        self, home: Path, model: Path | None, settings: CompletionSettings, method: Method, guarded: bool
    ) -> None:
        self.settings = settings
        self._home, self._chosen_model, self._method, self._guarded = home, model, method, guarded
        self._model_fault: Refusal | None = None
        self._after = Passages()
        self._known = KnownFacts()
        self._card_text = lru_cache(maxsize=1)(lambda facts: plain(card_text(facts)))
        self._open_model()

    @classmethod
    def open(
        cls,
        home: Path,
        settings: CompletionSettings | None = None,
        *,
        model: Path | None = None,
        method: Method = "archive",
        guarded: bool = True,
    ) -> "Completer":
        """`model` is a Hugging Face folder to use in place of the active model.

        `method` and `guarded` exist to measure the engine's parts; the editor never sets them.
        """
        return cls(Path(home), model, settings or CompletionSettings(), method, guarded)

    @property
    def device(self) -> str:
        return self.network.network.device

    @property
    def notice(self) -> Refusal | None:
        """Why the completer does less than it could, if it does."""
        return self._archive_fault or self._model_fault or self.network.notice

    def suggest(self, before: str, after: str = "", facts: Sequence[str] = ()) -> Suggestion | None:
        """What most likely follows `before`, or None when silence serves the clerk better.

        `after` is the text after the caret; `facts` are the case card's and the profile's values.
        """
        least = least_usefulness(self.settings.eagerness) + self._caution
        suggestion = next(self._offers(before, after, facts, 0.7 * least), None)
        return suggestion if suggestion and suggestion.confidence >= least else None

    def alternatives(self, before: str, after: str = "", facts: Sequence[str] = ()) -> list[Suggestion]:
        """Continuations that differ in their first word, best first, unlikely ones included."""
        offers = islice(self._offers(before, after, facts, _LEAST_ALTERNATIVE), 3 * _ALTERNATIVES)
        distinct: dict[str, Suggestion] = {}
        for offer in filter(None, offers):
            distinct.setdefault(offer.text, offer)
            if len(distinct) == _ALTERNATIVES:
                break
        return list(distinct.values())

    def prefetch(self, before: str, after: str = "", facts: Sequence[str] = ()) -> None:
        """Does ahead of time the work that `suggest` will need for this text."""
        self.suggest(before, after, facts)

    def _wanted_model(self) -> ModelFolder:
        return ModelFolder(self._chosen_model) if self._chosen_model else ModelFolder.active(self._home)

    def _open_model(self) -> None:
        """A damaged active model gives way to the starter."""
        self._wanted, self._model_fault = self._wanted_model(), None
        try:
            self._load(self._wanted)
            if self._wanted.path != STARTER and not self._chosen_model:
                self.suggest("Суд уста")  # some faults show only in use
        except Exception as error:
            if self._chosen_model:
                raise
            self._model_fault = self._wanted.gave_way(error)
            self._load(ModelFolder(STARTER))

    def _load(self, model: ModelFolder) -> None:
        model.check()
        device = best_device() if self.settings.device == "auto" else "cpu"
        self.network, self._draft = (
            PlacedNetwork(partial(open_network, model), device),
            Draft(model.vocabulary),
        )
        self.model, self._caution = model, caution_of(model)
        self._open_archive()

    def _open_archive(self) -> None:
        vocabulary = self.model.vocabulary
        self._archive_fault: Refusal | None = None
        try:
            refresh_index(self._home, vocabulary, wait=False)
        except Refusal as fault:
            self._archive_fault = fault
        except OSError as error:
            self._archive_fault = Refusal("Не удалось обновить указатель архива: {reason}", reason=error)
        self._index = ArchiveIndex(self._home, vocabulary)
        # An index that could not be checked may hold a removed act.
        method = "document" if self._archive_fault and self._method == "archive" else self._method
        self.mixer = make_mixer(method, self.model, self._index)
        self._predictor = Predictor(self.network, self.mixer, vocabulary.size)
        self._search = WordSearch(vocabulary, self._predictor)

    def _offers(
        self, before: str, after: str, facts: Sequence[str], floor: float
    ) -> Iterator[Suggestion | None]:
        """One for each likely first word; None for a word that may not be offered."""
        if after[:1].isalnum():
            return
        if self._wanted_model() != self._wanted:
            self._open_model()
        elif self._index.is_outdated():
            self._open_archive()
        card, draft = self._card_text(tuple(facts)), self._draft
        draft.update(before, card)
        self._after.update(after)
        self._known.update(
            [card, self._after.open, *self._after.closed, *draft.passages.closed], draft.passages.open
        )
        self._predictor.begin(draft)
        recent = ("".join(draft.passages.closed[-3:]) + draft.passages.open)[-guard.CONTEXT :]
        known = [*draft.passages.closed, draft.passages.open], tuple(facts)
        in_case = partial(self._in_case, recent, known)
        words = self._search.first_words(draft.unfinished, floor)
        offers = (self._offer(recent, after, self._run_on(in_case(word), in_case)) for word in words)
        first = next(offers, None)
        # The mix spreads its odds over surnames that nobody in this case has.
        endings = {} if first and first.confidence >= _SURE else begun_name(recent, *known)
        if name := self._search.likeliest_of(draft.unfinished, endings):
            yield self._offer(recent, after, self._run_on(name, in_case))
        yield first
        yield from offers

    def _in_case(self, recent: str, known: tuple[list[str], tuple[str, ...]], word: Step) -> Step:
        """`word`, or if it is part of a known name, the form of it that the sentence needs."""
        draft, text = self._draft, word.text.decode(errors="replace")
        length, forms = other_cases(recent + text, *known)
        head, typed = text[: max(0, len(text) - length)], recent[len(recent) + len(text) - length :]
        odds = {
            head + form[len(typed) :]: forms[form]
            for form in forms
            if form.startswith(typed) and form != typed
        }
        return self._search.likeliest_of(draft.unfinished, odds, word) or word

    def _run_on(self, first: Step, in_case: Callable[[Step], Step]) -> list[Step]:
        """Adds words while a longer suggestion could still pay."""
        words, wasted = [first], 0.0
        while wasted < _MOST_WASTED_KEYS * first.probability:
            count = len(words[-1].text.split())
            following = self._search.next_word(words[-1], max(_LEAST_NEXT_WORD, 1 - 1.5 / count))
            if following is None or len(following.text.split()) > self.settings.max_words:
                break
            following = in_case(following)
            wasted += wasted_keys(count, following.probability, words[-1].probability)
            words.append(following)
        return words

    def _offer(self, recent: str, after: str, words: list[Step]) -> Suggestion | None:
        text = words[-1].text.decode(errors="replace")
        stops = [Stop(len(word.text.decode(errors="replace")), word.probability) for word in words]
        limit = _before_repeat(text.partition("\ufffd")[0], after)
        stops = [stop for stop in stops if stop.end <= limit and text[stop.end - 1] not in " -(«"]
        if self._guarded and stops:
            verdict = guard.Verdict(recent, text + self._search.glimpse(words[-1]), self._known)
            stops = [stop for stop in stops if verdict.allows(stop.end)]
        if not stops:
            return None
        stop = best_stop(text, stops)
        return Suggestion(text[: stop.end], float(usefulness(text, stops, stop)))


def _before_repeat(text: str, after: str) -> int:
    """Where `text` starts to repeat what already follows the caret in its paragraph."""
    following = re.match(r"[^\S\n]*(\w+|[^\w\s])", after[:100])
    if following is None:
        return len(text)
    word = re.escape(following[1])
    repeat = re.search(rf"\s*\b{word}\b" if following[1][0].isalnum() else rf"\s*{word}", text, re.IGNORECASE)
    return repeat.start() if repeat else len(text)
