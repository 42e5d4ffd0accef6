"""Whether `xy` is a product, and `p(1 - p)` too, depends on the names in the rest of the claim or theorem."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice, pairwise

from pacsym.errors import InputError

from .spelling import GREEK, INFINITY, SHADOWABLE, stem
from .tokens import FUNCTIONS, OPERANDS, Scanner, Token, is_latex, is_typeset, subscript
from .trees import Node

_MAX_BRACES = 4  # before a bracket, as in `f{{(x)}}`
_GLUED = re.compile(r"(\w*?)(log|ln|sqrt|exp)(?:_?([0-9]+)|(\w+))")
#: What is called so is a function as often as a number: `L(x - y)` may be a loss, or a Lipschitz bound.
_FUNCTION_NAMES = frozenset(
    {*"fghFGHLREP", "ell", "phi", "psi", "Phi", "Psi", "Gamma", "Pr", "Var", "KL", "loss", "risk", "err"}
)
#: Before a factor these are operators, as in `Δx` and `E X`, unless the claim shows them to be numbers.
_OPERATOR_NAMES = frozenset({"Delta", "Sigma", "Pi", "E"})
_MAX_GLUED = 40  # characters of a name that may be several
#: These name functions of which a reader knows something, so that a value of one is no free variable.
_FAMOUS = frozenset({*"BEHIOPV", "o", "Gamma", "Omega", "Phi", "Theta", "sigma", "zeta"})
_LETTER = re.compile(rf"([A-Za-z]|{'|'.join(GREEK)})(cal|bf|bb)?(hat|bar|tilde)?(?![A-Za-z])")


def is_bracket(tokens: Iterable[Token]) -> bool:
    """Whether the tokens start with a bracket that shows, as the arguments of a function do."""
    shown = (token for token in tokens if token.kind != "{" or not is_latex(token.position.source))
    return any(token.kind in ("(", "[", "{", "⦃") for token in islice(shown, 1))


def _is_inverted(tokens: list[Token], place: int) -> bool:
    """Whether the name here is written as in `f^{-1}(x)`."""
    after = "".join(
        t.text if t.kind in ("number", "raised") else t.kind for t in tokens[place + 1 : place + 7]
    )
    return after.startswith(("^{-1}(", "^-1(")) or (
        after.startswith("-1(") and tokens[place + 1].kind == "raised"
    )


def _subscript(digits: str) -> list[tuple[str, str]]:
    return [("_", "_"), ("{", "{"), ("number", digits), ("}", "}")]


def _letters(token: Token) -> list[str]:
    """`xy_1` as `x` and `y_1`."""
    run = re.findall("[A-Za-z]*", token.text)[0]
    return [*run[:-1], token.text[len(run) - 1 :]]


def _applications(tokens: list[Token]) -> Iterator[slice]:
    """Where a letter has a bracket that holds nothing but names."""
    kinds = "".join(token.kind if token.kind in "(,)" else "xn"[token.kind == "name"] for token in tokens)
    for match in re.finditer(r"n\(n(,n)*\)", kinds if is_latex(tokens[0].position.source) else ""):
        head = _LETTER.match(tokens[match.start()].text)
        if head and head[1] not in _FAMOUS and not any(t.loose for t in tokens[match.start() : match.end()]):
            yield slice(*match.span())


def named_values(texts: Sequence[list[Token]], known: Collection[str]) -> list[str]:
    """Make one name of each `\\hat L(\\theta)`, if `Lhat` and `theta` stand only so. Returns the notes."""
    found = [(tokens, span) for tokens in texts for span in _applications(tokens)]
    inside = {id(token) for tokens, span in found for token in tokens[span]}
    taken = {*known, *(token.text for tokens in texts for token in tokens if id(token) not in inside)}
    notes, meanings = list[str](), dict[str, str]()
    for tokens, span in reversed(found):
        head, _, *arguments, _ = tokens[span]
        name, written = head.text + subscript(arguments), "".join(token.text for token in tokens[span])
        is_new = taken.isdisjoint((name, head.text, *(own.text for own in arguments[::2])))
        if is_new and meanings.setdefault(name, written) == written:
            tokens[span] = [head._replace(text=name)]
            notes.insert(0, f"`{written}` is read as one variable, `{name}`.")
    return list(dict.fromkeys(notes))


class Names:
    """The names in a claim and its assumptions. `known` ones are variables whatever they look like."""

    #: With no declarations to go by, more text has a second reading than in a file.
    undeclared = True
    factors: Collection[str] = ()  # in a file, the names after which a bracket is a factor

    def __init__(self, texts: Sequence[list[Token]], known: Collection[str]) -> None:
        self.known = frozenset(known)
        self.notes: dict[str, str] = {}
        #: Names that stand somewhere with no bracket after them, and so are not functions.
        self.variables = {"e", "pi", *known} | {
            token.text
            for tokens in texts
            for place, token in enumerate(tokens)
            if token.kind == "name"
            and not is_bracket(tokens[place + 1 : place + _MAX_BRACES])
            and not _is_inverted(tokens, place)
        }
        #: Those that also stand somewhere with no power, unlike `sin` in `sin²(x)`.
        self.alone = self.variables & {
            token.text
            for tokens in texts
            for token, after in pairwise(tokens)
            if after.kind not in ("^", "raised")
        }

        #: Those that also stand somewhere with no factor after them, unlike `Δ` in `Δx`.
        self.numbers = self.known | {
            token.text
            for tokens in texts
            for token, after in pairwise(tokens)
            if after.kind not in ("name", "function", "frac", "√", "(", "[", "{")
        }

    def may_be_function(self, name: str) -> bool:
        return stem(name) in _FUNCTION_NAMES and name not in self.known

    def may_be_operator(self, name: str) -> bool:
        return stem(name) in _OPERATOR_NAMES and name not in self.numbers

    def separated(self, tokens: list[Token]) -> list[Token]:
        """The tokens, with each run of letters that is a product taken apart."""
        for place, token in enumerate(tokens):
            if token.kind == "name" and token.text not in self.variables and _is_inverted(tokens, place):
                cause = f"this is ambiguous: `{token.text}` may be a function, and this its inverse"
                raise InputError(cause, token.position, "For a product, write `*` before the bracket.")
        around = zip([tokens[-1], *tokens], tokens, [*tokens[1:], tokens[-1]], strict=False)
        return [part for triple in around for part in self._parts(*triple)]

    def _factors(self, name: str, raised: bool) -> list[str]:
        """The other names that spell this one, if any do. A word may hold an `e`, but is seldom raised."""
        ways: dict[int, list[str]] = {0: []}
        for end in range(1, min(len(name), _MAX_GLUED) + 1):
            for start in [*ways]:
                part = name[start:end]
                if part in self.variables and part != name and (part != "e" or (raised and end == len(name))):
                    ways.setdefault(end, [*ways[start], part])
        return ways.get(len(name), [])

    def _check_whole(self, token: Token, after: Token) -> None:
        glued = _GLUED.fullmatch(token.text)
        if glued and glued[1] in ("", *self.variables) and (glued[3] or glued[4] in self.variables):
            cause = f"`{token.text}` is ambiguous: it may be a variable, or hold the function `{glued[2]}`"
            remedy = "Put an argument in brackets, and write `log(x)/log(2)` for another base."
            raise InputError(cause, token.position, remedy)
        if token.upright or token.text in GREEK or (token.loose and is_latex(token.position.source)):
            return
        if factors := self._factors(token.text, after.kind in ("^", "raised")):
            raise _unclear(token, f"Write `{'*'.join(factors)}`, or give the variable another name.")

    def _parts(self, previous: Token, token: Token, after: Token) -> Iterator[Token]:
        if token.kind == "name" and after.kind == "(" and (base := re.fullmatch("log_?(2|10)", token.text)):
            yield token._replace(kind="function", text="log")
            yield from (Token(kind, text, token.position) for kind, text in _subscript(base[1]))
            return
        is_free = token.kind == "name" and token.text not in self.known and token.text != "in"
        if is_free:
            self._check_whole(token, after)
        if not (is_free and token.loose):
            yield token
            return
        letters, source = _letters(token), token.position.source
        alone = [letter in self.variables for letter in letters]
        if is_latex(source) and all(alone):
            for place, letter in enumerate(letters):
                position = token.position._replace(column=token.position.column + place)
                yield Token("name", letter, position, "" if place else token.before)
            return
        product = "*".join(letters)
        if is_latex(source) and not (token.text.isupper() and not any(alone)):
            raise _unclear(token, rf"Write `{product}` or `\mathrm{{{token.text}}}`.")
        if all(alone) and (is_typeset(source) or previous.kind == "number"):
            raise _unclear(token, f"Write `{product}`, or give the variable another name.")
        if all(alone):
            self.notes[token.text] = (
                f"`{token.text}` is read as one variable. For a product, write `{product}`."
            )
        yield token


_ARITHMETIC = frozenset({*"+-*/^<>", "<=", ">=", "raised"})
_BINDING = frozenset({"for all", "exists", "fix", "let", "define", "obtain", "sum[", "prod[", "sup[", "inf["})


def introduced(tokens: list[Token]) -> Iterator[str]:
    """The names that a line of a file declares, defines or binds."""
    binding = False
    for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False):
        binding = before.kind in _BINDING or (binding and before.kind not in (":", "=", "with"))
        is_listed = binding and before.kind in (*_BINDING, ",", "(")
        is_declared = after.kind == ":" and tokens[0].kind == "given" and before.kind in ("given", ",")
        if token.kind == "name" and (is_listed or is_declared or after.kind in ("~", "->")):
            yield token.text


class DeclaredNames(Names):
    """The names in one declaration of a file. None of `whole` is a product."""

    undeclared = False

    def __init__(self, texts: Sequence[list[Token]], whole: Collection[str]) -> None:
        uses = Counter(token.text for tokens in texts for token in tokens if token.kind == "name")
        super().__init__(texts, [name for name in uses if uses[name] > 1 or name in GREEK])
        bound = Counter(name for tokens in texts for name in introduced(tokens))
        self.whole, self.bound = whole, bound
        self.factors = {
            token.text
            for tokens in texts
            if not any(token.kind in ("‖", "⟨") or token.text in ("norm", "inner") for token in tokens[:-1])
            for before, token, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
            if token.kind == "name" and bound[token.text] < 2  # Two binders may give it two sorts.
            if after.kind not in ("(", "[") and not _ARITHMETIC.isdisjoint((before.kind, after.kind))
        }

    def separated(self, tokens: list[Token]) -> list[Token]:
        found: list[Token] = []
        cites = False
        for before, token, after in zip(
            [tokens[-1], *tokens], tokens, [*tokens[1:], tokens[-1]], strict=False
        ):
            cites = cites or token.kind in ("by", "on")
            if token.kind != "name" or cites:
                found.append(token)
            elif token.text in FUNCTIONS and after.kind in (*OPERANDS - {"("}, "^", "raised"):
                found.append(token._replace(kind="function"))
            elif token.text.lower() in INFINITY and token.text not in self.bound and after.kind in (*",)]",):
                found.append(token._replace(kind="∞") if before.kind in (*",+-", "..") else token)
            else:
                is_sort = before.kind in (":", "in", "->") and token.text in ("real", "nat", "int")
                found += [token] if is_sort or after.kind == "(" else self._glued(token)
        return found

    def _glued(self, token: Token) -> list[Token]:
        """`nε`, or in LaTeX `ab`, as the names that it is made of."""
        position = token.position
        typed, latex = position.source[position.column - 1 : position.end[1] - 1], is_latex(position.source)
        if len(token.text) < 2 or token.text in (self.bound if latex else self.whole) or "\\" in typed:
            return [token]
        if typed.isascii() and not latex:
            return [token]
        scanner, parts = Scanner(typed, ""), list[Token]()
        scanner.latex = latex
        with suppress(InputError):
            parts = list(scanner.tokens())[:-1]
        names = [name for part in parts for name in (_letters(part) if part.loose and latex else [part.text])]
        if len(names) < 2 or not self.variables.issuperset(names) or token.text in FUNCTIONS:
            return [token]
        return [
            Token("name", name, position, token.before * (not k), offset=token.offset)
            for k, name in enumerate(names)
        ]


def _unclear(token: Token, remedy: str) -> InputError:
    return InputError(f"`{token.text}` is ambiguous: it may be one name or a product", token.position, remedy)


def constant_misused(constant: Node, how: str, otherwise: str = "") -> InputError:
    name = constant.text
    cause = f"`{name}` is the constant {SHADOWABLE[name]}, but {how}"
    return InputError(
        cause, constant.position, f"Give the variable another name, such as `u`. {otherwise}".strip()
    )
