"""Which paragraphs of an old text became which of a new one, and which words in them."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from rapidfuzz.distance import Indel, Levenshtein

# A number with its groups and decimals is one word, so «7 200» and «3 200» differ whole.
WORD = re.compile(r"\d{1,3}(?:[ \xa0]\d{3})+(?:,\d+)?(?!\d)|\d+(?:[.,]\d+)+|\w+|[ \t]+|.", re.DOTALL)
_LEAST_LIKENESS = 0.4  # of the words; below it, a paragraph reads better as removed and written anew
_SPLIT_GAIN = 0.1  # in likeness, for a neighbour to count as the other half of a split paragraph
_LONGEST_BRIDGE = 12  # characters that may be struck out and retyped, to make two changes one
_MOST_PAIRS = 2500  # of paragraphs to compare each with each
_MOST_WORD_PAIRS = 50_000_000  # beyond it the exact difference would take hundreds of megabytes


class Stretch(NamedTuple):
    old: range
    new: range
    is_equal: bool


def stretches(old: Sequence[Hashable], new: Sequence[Hashable]) -> list[Stretch]:
    """Equal and differing stretches, in turn."""
    numbers: dict[Hashable, int] = {}
    was, now = ([numbers.setdefault(each, len(numbers)) for each in items] for items in (old, new))
    metric = Indel if len(was) * len(now) < _MOST_WORD_PAIRS else Levenshtein
    found: list[Stretch] = []
    for code in metric.opcodes(was, now):
        _extend(
            found,
            Stretch(
                range(code.src_start, code.src_end),
                range(code.dest_start, code.dest_end),
                code.tag == "equal",
            ),
        )
    return found


def _extend(found: list[Stretch], stretch: Stretch) -> None:
    if found and not found[-1].is_equal and not stretch.is_equal:
        last = found.pop()
        stretch = Stretch(
            range(last.old.start, stretch.old.stop), range(last.new.start, stretch.new.stop), False
        )
    found.append(stretch)


def word_stretches(old: list[str], new: list[str]) -> list[Stretch]:
    """A space or a short word that two longer changes happen to share does not part them."""
    raw, found = stretches(old, new), list[Stretch]()

    def size(stretch: Stretch) -> int:
        return max(
            len("".join(words[each.start : each.stop]))
            for words, each in ((old, stretch.old), (new, stretch.new))
        )

    for at, stretch in enumerate(raw):
        if stretch.is_equal and 0 < at < len(raw) - 1:
            shared = "".join(old[stretch.old.start : stretch.old.stop])
            is_small = len(shared) <= _LONGEST_BRIDGE and 3 * len(shared) <= min(
                size(found[-1]), size(raw[at + 1])
            )
            stretch = stretch._replace(is_equal=not (shared == " " or is_small))
        _extend(found, stretch)
    return found


def _likeness(old: list[str], new: list[str]) -> float:
    return (
        Levenshtein.normalized_similarity(old, new)
        if len(old) * len(new) > _MOST_WORD_PAIRS
        else Indel.normalized_similarity(old, new)
    )


def like_paragraphs(old: list[str], new: list[str]) -> Iterator[tuple[range, range]]:
    """Those that are one paragraph edited, split or joined, in order. An empty text is like none."""
    was, now = ([re.findall(r"\w+", text.lower()) for text in texts] for texts in (old, new))
    pairs = _rising(list(_best_matches(was, now)))
    old_done = new_done = 0
    for (left, right), (old_next, new_next) in zip(pairs, [*pairs[1:], (len(was), len(now))], strict=False):
        best = range(left, left + 1), range(right, right + 1)
        while True:
            one, other = best
            wider = [(each, other) for each in _widened(one, old_done, old_next, was) if len(other) == 1]
            wider += [(one, each) for each in _widened(other, new_done, new_next, now) if len(one) == 1]

            def score(pair: tuple[range, range]) -> float:
                return _likeness(
                    *(
                        [word for at in each for word in words[at]]
                        for words, each in zip((was, now), pair, strict=True)
                    )
                )

            if not wider or score(widest := max(wider, key=score)) < score(best) + _SPLIT_GAIN:
                break
            best = widest
        yield best
        old_done, new_done = best[0].stop, best[1].stop


def _widened(span: range, least: int, most: int, words: list[list[str]]) -> Iterator[range]:
    if span.start > least and words[span.start - 1]:
        yield range(span.start - 1, span.stop)
    if span.stop < most and words[span.stop]:
        yield range(span.start, span.stop + 1)


def _best_matches(was: list[list[str]], now: list[list[str]]) -> Iterator[tuple[int, int]]:
    """In a long stretch, only paragraphs that share a rare pair of words are compared."""
    homes: dict[tuple[str, str], list[int]] = {}
    is_long = len(was) * len(now) > _MOST_PAIRS
    for number, words in enumerate(was if is_long else ()):
        for pair in set(pairwise(words)):
            homes.setdefault(pair, []).append(number)
    expected = 0
    for number, words in enumerate(now):
        candidates: Sequence[int] = range(len(was))
        if is_long:
            votes = Counter(
                at for pair in pairwise(words) if len(home := homes.get(pair, ())) <= 8 for at in home
            )
            candidates = [
                *(at for at, _ in votes.most_common(8)),
                *range(expected, min(expected + 2, len(was))),
            ]
        # Of paragraphs that are equally like, the next in order is the one.
        scored = [
            (round(_likeness(was[at], words), 2), -abs(at - expected), at)
            for at in candidates
            if was[at] and words
        ]
        if scored and (best := max(scored))[0] >= _LEAST_LIKENESS:
            expected = best[2] + 1
            yield best[2], number


def _rising(pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
    """The longest run of the pairs in which the old numbers rise too."""
    ends: list[int] = []
    chains: list[tuple[tuple[int, int], object]] = []
    for pair in pairs:
        at = bisect_left(ends, pair[0])
        if ends[at : at + 1] != [pair[0]]:
            ends[at : at + 1], chains[at : at + 1] = [pair[0]], [(pair, chains[at - 1] if at else None)]
    found, link = [], chains[-1] if chains else None
    while link:
        found.append(link[0])
        link = link[1]  # type: ignore[assignment]
    return found[::-1]
