"""Finds paraphrases in an archive, where different judges word the same stock sentence differently."""

import zlib
from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator
from difflib import SequenceMatcher
from itertools import combinations
from random import Random

import numpy as np

from ml.generators.meaning import equivalents, meaning, words_in
from ml.generators.wording import Piece, Wording
from ml.models.vocabulary import plain
from ml.russian.morphology import readings
from ml.russian.sentences import split_sentences

Sentence = tuple[Piece, ...]
Pair = tuple[Sentence, Sentence]

_SHORTEST, _LONGEST = 35, 260
_MOST_SENTENCES = 150_000
_LONGEST_CHANGE = 9
_USES_OF_A_CHANGE = 120
_ENDINGS = "|а|о|ы|и|ся|ась|ись|ил|ила|или|ился|илась|ились|е|х|й|м|ый|ая|ое|ые|ого|ой|ых|ом|ым|ую"
_CAPITALISED = ("рф", "российской", "кодекса", "гк", "гпк", "апк", "ук", "упк")
_PLACEHOLDERS = {"name": "Имя", "number": "№"}


def _anonymous(pieces: list[Piece]) -> Sentence:
    """Names and numbers become numbered placeholders, so two cases can have the same sentence."""
    facts = list(dict.fromkeys(piece for piece in pieces if piece.kind != "word"))
    return tuple(
        Piece(f"‹{_PLACEHOLDERS[piece.kind]}{facts.index(piece) + 1}›", piece.kind)
        if piece.kind != "word"
        else piece._replace(text=piece.text.replace("ё", "е"))
        for piece in pieces
    )


def stock_sentences(acts: Iterable[str]) -> list[Sentence]:
    """The distinct whole sentences of moderate length, without their names and numbers."""
    texts: dict[str, None] = {}
    for act in acts:
        whole = (each for each in split_sentences(plain(act)) if each[0].isupper() and each.endswith("."))
        texts.update(dict.fromkeys(each for each in whole if _SHORTEST <= len(each) <= _LONGEST))
        if len(texts) > _MOST_SENTENCES:
            break
    return list(dict.fromkeys(_anonymous(Wording(text).pieces) for text in texts))


def mine_pairs(sentences: list[Sentence]) -> list[Pair]:
    """Sentences that say the same in other words."""
    groups: dict[Hashable, list[Sentence]] = defaultdict(list)
    for sentence in sentences:
        groups[meaning(sentence)].append(sentence)
    pairs = (pair for group in groups.values() for pair in combinations(group[:12], 2))
    return [(first, second) for first, second in pairs if words_in(first) != words_in(second)]


def _neighbours(sentences: list[Sentence]) -> set[tuple[int, int]]:
    """Sentences that share many words, found by MinHash."""
    multipliers = np.random.default_rng(0).integers(0, 2**64, (8, 1), np.uint64) | np.uint64(1)
    buckets: dict[bytes, list[int]] = defaultdict(list)
    for index, sentence in enumerate(sentences):
        words = {zlib.crc32(piece.text[:6].encode()) for piece in sentence if piece.text[0].isalpha()}
        for smallest in np.sort(multipliers * np.array(list(words), np.uint64))[:, :3]:
            buckets[smallest.tobytes()].append(index)
    bags = list(map(set, sentences))
    return {
        (first, second)
        for bucket in buckets.values()
        for place, first in enumerate(bucket)
        for second in bucket[place + 1 : place + 5]
        if 2 * len(bags[first] & bags[second]) > len(bags[first] | bags[second])
    }


def _differences(first: Sentence, second: Sentence) -> Iterator[tuple[int, int, Sentence]]:
    """Spans of `first` and what `second` has there: each difference, and each two in a row, as a moved word makes."""
    edits = [
        each[1:] for each in SequenceMatcher(None, first, second, False).get_opcodes() if each[0] != "equal"
    ]
    for index, (start, _, other_start, _) in enumerate(edits):
        for _, end, _, other_end in edits[index : index + 2]:
            if end - start > _LONGEST_CHANGE or other_end - other_start > _LONGEST_CHANGE:
                continue
            # A word of context on each side says where a word may be put in, dropped or moved.
            is_swap = (
                end > start and other_end > other_start and (start, end, other_start, other_end) in edits
            )
            left, right = (0, 0) if is_swap else (min(1, start, other_start), 1)
            yield start - left, end + right, second[other_start - left : other_end + right]


def mine_changes(sentences: list[Sentence]) -> dict[Sentence, set[Sentence]]:
    """The phrases that neighbouring sentences use in place of each other, with the meaning unchanged."""
    changes: dict[Sentence, set[Sentence]] = defaultdict(set)
    tries: Counter[Pair] = Counter()
    for first, second in sorted(_neighbours(sentences)):
        sentence = sentences[first]
        for start, end, other in _differences(sentence, sentences[second]):
            phrase = sentence[start:end]
            is_new = other not in changes.get(phrase, ()) and tries[phrase, other] < 3
            if is_new and phrase and other and words_in(phrase) != words_in(other):
                tries[phrase, other] += 1
                if meaning(sentence[:start] + other + sentence[end:]) == meaning(sentence):
                    changes[phrase].add(other)
                    changes[other].add(phrase)
    return changes


def spread_changes(sentences: list[Sentence], changes: dict[Sentence, set[Sentence]]) -> list[Pair]:
    """More pairs, made by putting the mined phrases into other sentences. No phrase gets most of them."""
    random, pairs, uses = Random(0), [], Counter[Pair]()
    openers = {phrase[0] for phrase in changes}
    for sentence in random.sample(sentences, len(sentences)):
        options = [
            (start, end, other)
            for start in range(len(sentence))
            if sentence[start] in openers
            for end in range(start + 1, min(len(sentence), start + _LONGEST_CHANGE + 2) + 1)
            for other in sorted(changes.get(sentence[start:end], ()))
            if uses[sentence[start:end], other] < _USES_OF_A_CHANGE
        ]
        if not options:
            continue
        meant = meaning(sentence)
        for _ in range(min(3, len(options))):
            changed, free_before = sentence, len(sentence)
            for start, end, other in sorted(random.sample(options, min(len(options), 2)), reverse=True):
                if end <= free_before and meaning(tried := changed[:start] + other + changed[end:]) == meant:
                    uses[sentence[start:end], other] += 1
                    changed, free_before = tried, start
            if words_in(changed) != words_in(sentence):
                pairs.append((sentence, changed))
    return list(dict.fromkeys(pairs))


def listed_changes() -> dict[Sentence, set[Sentence]]:
    """The equivalents that the check of meaning accepts, whether or not this archive happens to show them."""
    changes: dict[Sentence, set[Sentence]] = defaultdict(set)
    for group in equivalents():
        endings = _ENDINGS.split("|") if "*" in group[0] else [""]
        for ending in endings:
            words = [
                member.strip("^$ ").replace("*", ending).split() for member in group if "…" not in member
            ]
            spelled = [tuple(map(Piece, each)) for each in words if all(map(_is_lower_case_word, each))]
            for phrase in spelled:
                changes[phrase].update(other for other in spelled if other != phrase)
    return changes


def _is_lower_case_word(word: str) -> bool:
    return word not in _CAPITALISED and (not word.isalpha() or bool(readings(word)))


def training_pairs(acts: Iterable[str]) -> list[Pair]:
    sentences = stock_sentences(acts)
    mined = mine_pairs(sentences)
    changes = listed_changes()
    for phrase, others in mine_changes(sentences).items():
        changes[phrase] |= others
    return [*mined, *(pair[::-1] for pair in mined), *spread_changes(sentences, changes)]


def written(sentence: Sentence) -> str:
    return Wording("А").write(list(sentence))
