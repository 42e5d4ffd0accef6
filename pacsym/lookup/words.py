"""Results whose names, titles or statements have some words, however those are inflected or misspelt."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from pathlib import Path

from pacsym.results import Listing
from pacsym.syntax.spelling import to_ascii

#: What a word counts for, by where it stands.
NAME, TITLE, FILE, STATEMENT = 3, 3, 1.5, 1
#: Words that a query may add, and that a result need not have.
_IDLE = frozenset("a an and bound for in inequality lemma of on s the theorem to with".split())  # noqa: SIM905
#: How the library says what an author may call something else, by the start of the author's word.
_SAID = {
    "expect": "mean e",
    "mean": "expectation e",
    "probabilit": "pr",
    "divergence": "kl",
    "suprem": "sup",
    "logarithm": "log",
    "exponent": "exp",
    "root": "sqrt",
    "product": "prod",
}
_STEM = 5  # letters


def _words(text: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", to_ascii(text)).encode("ascii", "ignore").decode()
    return re.findall(r"[a-z]+|\d+", plain.lower())


def _places(result: Listing) -> dict[str, float]:
    stated = " ".join((result.statement, *result.hypotheses, *result.definitions))
    texts = {stated: STATEMENT, Path(result.file).stem: FILE, result.title: TITLE, result.name: NAME}
    return {word: weight for text, weight in texts.items() for word in _words(text)}


def _forms(word: str, known: Iterable[str]) -> set[str]:
    known = sorted(known)
    same = {
        other for other in known if other == word or (len(word) >= _STEM and other[:-1].startswith(word[:-1]))
    }
    same |= {other for other in known if len(other) >= _STEM - 1 and word.removesuffix("s") == other}
    said = " ".join(others for start, others in _SAID.items() if word.startswith(start))
    return {*(same or get_close_matches(word, known, cutoff=0.8)), *said.split()}


def by_words(query: str, results: Sequence[Listing]) -> list[Listing]:
    """Those that have the most of the words. Rare words count most, and short names come first."""
    places = [_places(result) for result in results]
    count = Counter(word for own in places for word in own)
    asked = [word for word in _words(query) if word not in _IDLE] or _words(query)
    forms = [_forms(word, count) for word in dict.fromkeys(asked)]

    def rank(result: Listing, own: dict[str, float]) -> tuple[int, bool, float]:
        found = [
            max((own[w] * math.log(1 + len(results) / count[w]) for w in some & own.keys()), default=0)
            for some in forms
        ]
        bonus = bool(result.title) - len(_words(result.name)) - 3 * (result.kind == "erratum")
        return sum(map(bool, found)), result.name == query, sum(found) + bonus / 2

    ranks = [rank(result, own) for result, own in zip(results, places, strict=True)]
    most = max(ranks, default=(0,))[0]
    best = [(key, result) for key, result in zip(ranks, results, strict=True) if key[0] == most > 0]
    return [result for _, result in sorted(best, key=lambda pair: pair[0], reverse=True)]
