"""What to write instead of notation that is usual on paper, and that the grammar does not have."""

import re

from .spelling import to_ascii

_PRODUCT = (
    "The law of two independent draws from `Q` is `Q^2`, and a draw `w` from it has the parts `w(1)`, `w(2)`."
)
_NESTED = "Draw one variable at a time: `E[h ~ Q] E[g ~ Q] ...`."

#: How the text before the fault ends, how the text from there on begins, and the remedy.
_HABITS = (
    (r"\bKL\([^()|]*\|", r"", "Write `KL(Q, P)`."),
    (r"\bKL\([^()]*", r"x\b|⊗", _PRODUCT),
    (r"(<=>|\biff\b).*", r"<?=>|iff\b|implies\b", "Add brackets: `(A <=> B) => C`, or `A <=> (B => C)`."),
    (r"", r"⊗", _PRODUCT),
    (r"\b(E|Pr)\s*\[", r"\(", _NESTED),
    (r"\b(E|Pr)\s*\[[^\[\]]*", r",", _NESTED),
    (r"\b(E|Pr)_", r"\{", "Write `E[x ~ D] f(x)`, or `Pr[x ~ D](A)`."),
    (r"\b(sum|prod|sup|inf)_", r"\{", "Write the range in square brackets: `sum[i = 1..n]`, `sup[g in G]`."),
    (r"\b(E|Pr)\s*\[[^\[\]]*\]", r"\[", "Put the body in round brackets."),
    (r"\b(min|max)\s*\[[^\[\]]*", r"", "Over a range, write `inf[j in 1..k]` or `sup[j in 1..k]`."),
    (r"\bP\s*[\[(]\s*\w+", r"~", "Write a probability as `Pr[x ~ D](A)`."),
    (
        r"(?<![\w'])(?!(E|Pr|sum|prod|sup|inf)\b)[^\W\d][\w']*\[[^\[\]:]*",
        r"\]",
        "Index with round brackets: `S(i)`.",
    ),
    (r"\bwith\s+probability", r">", "Write `with probability 1 - delta`, which means at least that."),
    (
        r"\b(for all|fix)\b[^:]*\bwith\b(?! probability)[^:]*",
        r",",
        "Put `with` after all the variables, as in `for all j in 1..k, Q with A and B:`.",
    ),
    (
        r"\b(for all|exists)\b[^:]*,\s*[\w']+",
        r"[-+*/^(]",
        "End the variables with a colon: `for all x, y: ...`.",
    ),
    (
        r"^given\b.*,\s*[\w']+\s*:",
        r"a\.s\.|for all|with |exists|finite",
        "Give a labelled hypothesis its own `given` line.",
    ),
)
_REACH = 200


def remedy_for_habit(text: str, offset: int) -> str:
    """Advice on a line that cannot be read from `offset` on, or "" if no habit explains it."""
    before, after = to_ascii(text[:offset]).strip()[-_REACH:], to_ascii(text[offset:]).lstrip()
    for ending, beginning, remedy in _HABITS:
        if re.match(beginning, after) and re.search(f"(?:{ending})$", before):
            return remedy
    return ""
