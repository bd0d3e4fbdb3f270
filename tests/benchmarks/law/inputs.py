"""Real acts, and a library of 14 codes made from the answer key."""

import json
import lzma
from itertools import groupby

from ml.facts.laws import Law
from ml.statutes.library import Library
from ml.statutes.reading import Statute
from ml.statutes.statute import Article, Edition


def rows(path):
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return [json.loads(line) for line in file]


def acts(shared, name):
    return [row["text"] for row in rows(shared / "corpus" / f"{name}.jsonl.xz")]


def key_articles(shared):
    return {
        (row["code"].removesuffix(" РФ"), row["article"]): Article(row["article"], row["title"], row["text"])
        for row in rows(shared / "law" / "articles.jsonl.xz")
    }


def library_from_key(articles, home):
    for code, group in groupby(articles.items(), key=lambda each: each[0][0]):
        # The key has only the first part of the Tax Code, and one article of the second.
        own = [article for key, article in group if key != ("НК", "333.19")]
        top = "п." if code in ("ГК", "СК", "НК", "ЗК") else "ч."
        volume = "часть первая" * (code == "НК")
        if own:
            edition = Edition(
                Law("code", code), volume, "2023-08-04", top, own[0].number, own[-1].number, True
            )
            Library.open(home).add(Statute(edition, own, False))
