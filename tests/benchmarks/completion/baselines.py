"""What a clerk could use instead, under the same simulated clerk."""

import ctypes
import ctypes.util
import math
import re
import sqlite3
from collections import Counter
from contextlib import closing
from itertools import pairwise

import numpy as np
from rapidfuzz.distance import LCSseq

from ml.evaluation.clerk import type_all, windows
from ml.evaluation.report import WINDOW
from ml.facts.masks import UNMISTAKABLE_MASK
from tests.benchmarks.completion.bench import show

_KEYS_AN_EDIT = 4
_PRESAGE_CONFIG = """<Presage>
<PredictorRegistry><PREDICTORS>Trigrams DefaultRecencyPredictor</PREDICTORS></PredictorRegistry>
<ContextTracker><ONLINE_LEARNING>no</ONLINE_LEARNING><LOWERCASE_MODE>no</LOWERCASE_MODE></ContextTracker>
<Selector><SUGGESTIONS>1</SUGGESTIONS><REPEAT_SUGGESTIONS>yes</REPEAT_SUGGESTIONS></Selector>
<Predictors><Trigrams><PREDICTOR>SmoothedNgramPredictor</PREDICTOR><LOGGER>ERROR</LOGGER>
<DBFILENAME>{database}</DBFILENAME><DELTAS>0.01 0.1 0.89</DELTAS><LEARN>false</LEARN>
<DatabaseConnector><LOGGER>ERROR</LOGGER></DatabaseConnector></Trigrams></Predictors></Presage>"""


def _typed_word(before):
    return re.search(r"\w*\Z", before[-60:])[0]


def libreoffice_rule(before):
    """After three letters, the latest word of eight letters or more in this document that starts with them."""
    typed = _typed_word(before)
    if len(typed) < 3:
        return ""
    words = re.findall(rf"\b{typed}\w+", before[: -len(typed)])
    return next((word[len(typed) :] for word in reversed(words) if len(word) >= 8), "")


def _write_trigrams(acts, database):
    with closing(sqlite3.connect(database)) as db, db:
        texts = [re.findall(r"\w+", act) for act in acts]
        for order, columns in enumerate(["word", "word_1, word", "word_2, word_1, word"], 1):
            counts = Counter(
                gram for words in texts for gram in zip(*(words[i:] for i in range(order)), strict=False)
            )
            db.execute(
                f"create table _{order}_gram ({columns.replace(',', ' text,')} text, count integer, unique({columns}))"
            )
            rows = ((*gram, count) for gram, count in sorted(counts.items()))
            db.executemany(f"insert into _{order}_gram values ({', '.join('?' * (order + 1))})", rows)


class Presage:
    """The real library, through its C interface, with a trigram model of the given acts. A space follows its word."""

    def __init__(self, library, acts, folder):
        if not (folder / "trigrams.db").exists():
            _write_trigrams(acts, folder / "trigrams.db")
        (folder / "presage.xml").write_text(_PRESAGE_CONFIG.format(database=folder / "trigrams.db"))
        self._past, nothing = ctypes.create_string_buffer(1024), ctypes.create_string_buffer(1)
        stream = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_void_p)
        self._streams = [
            stream(lambda _, text=text: ctypes.addressof(text)) for text in (self._past, nothing)
        ]
        self._library, self._handle = ctypes.CDLL(library), ctypes.c_void_p()
        past, future = self._streams
        config = bytes(folder / "presage.xml")
        if self._library.presage_new_with_config(
            past, None, future, None, config, ctypes.byref(self._handle)
        ):
            raise RuntimeError("Presage did not start")

    def __call__(self, before):
        self._past.value = re.sub(r"\W", " ", before[-200:]).encode()
        words = ctypes.POINTER(ctypes.c_char_p)()
        self._library.presage_predict(self._handle, ctypes.byref(words))
        word, typed = (words[0] or b"").decode(errors="ignore"), _typed_word(before)
        self._library.presage_free_string_array(words)
        return f"{word[len(typed) :]} " if word.startswith(typed) and word != typed else ""


def _words(act):
    return UNMISTAKABLE_MASK.sub("", act).split()


def _keys_to_edit(old, new):
    """Four keys to reach and select each changed stretch, and then its new words, typed."""
    keys, kept = 0, math.inf
    for block in LCSseq.opcodes(old, new):
        letters = sum(len(word) + 1 for word in new[block.dest_start : block.dest_end])
        if block.tag == "equal":
            kept = letters
        else:  # a short word between two changes is quicker to type again
            keys, kept = keys + min(_KEYS_AN_EDIT, kept) + letters, 0
    return keys


def copy_the_nearest(acts, archive):
    """The share of keys saved by editing a copy of an old act. The clerk is given the best of the five acts that
    share most word pairs with the finished text, and makes no needless edit."""
    olds = [_words(act) for act in archive]
    pairs = [set(map(hash, pairwise(words))) for words in olds]
    keys = characters = 0
    for new in map(_words, acts):
        own = set(map(hash, pairwise(new)))
        nearest = np.argsort([-len(own & each) for each in pairs])[:5]
        length = sum(len(word) + 1 for word in new)
        keys += min(length, *(_keys_to_edit(olds[number], new) for number in nearest))
        characters += length
    return 1 - keys / characters


def baselines(bench):
    spans = list(windows(bench.acts("dev"), WINDOW))
    show("LibreOffice's word-completion rule", type_all(spans, libreoffice_rule))
    for acts, archive in (("dev", "train"), ("one-court-new", "one-court-archive")):
        saved = copy_the_nearest(bench.acts(acts), bench.acts(archive))
        print(f"Copying the nearest act of {archive} for {acts}, whole: saved {saved:.1%}", flush=True)
    if library := ctypes.util.find_library("presage"):
        bench.work.mkdir(parents=True, exist_ok=True)
        show("Presage, trigrams of train", type_all(spans, Presage(library, bench.acts("train"), bench.work)))
    else:
        print("Presage is not installed (Debian: libpresage1v5)")
