"""The part of LaTeX's mathematics that pacsym writes, and that authors may use in `notation`.

It has no command that reads, writes, defines or loops. `read` accepts nothing else.
"""

import re
import unicodedata
from dataclasses import dataclass


def _pairs(text: str) -> dict[str, str]:
    words = text.split()
    return {f"\\{name}": sign for name, sign in zip(words[::2], words[1::2], strict=True)}


_SMALL = (
    "alpha beta gamma delta zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau upsilon chi psi omega"
)
_CAPITAL = "Gamma Delta Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega"
GREEK = {
    f"\\{name}": unicodedata.lookup(f"GREEK {size} LETTER {name.upper().replace('MB', 'M')}")
    for size, names in (("SMALL", _SMALL), ("CAPITAL", _CAPITAL))
    for name in names.split()
} | _pairs("epsilon ϵ varepsilon ε phi ϕ varphi φ vartheta ϑ varrho ϱ varsigma ς varpi ϖ ell ℓ")
SYMBOLS = _pairs(
    "infty ∞ partial ∂ nabla ∇ emptyset ∅ varnothing ∅ top ⊤ bot ⊥ prime ′ dagger † aleph ℵ hbar ℏ "
    "forall ∀ exists ∃ neg ¬ ldots … dots … cdots ⋯ sharp ♯ flat ♭ _ _ # #"
)
OPERATORS = _pairs(
    "cdot ⋅ times × pm ± mp ∓ circ ∘ ast ∗ star ⋆ bullet ∙ otimes ⊗ oplus ⊕ odot ⊙ cup ∪ cap ∩ wedge ∧ vee ∨ "
    "setminus ∖ le ≤ leq ≤ ge ≥ geq ≥ ne ≠ neq ≠ ll ≪ gg ≫ sim ∼ simeq ≃ approx ≈ equiv ≡ propto ∝ in ∈ "
    "notin ∉ subset ⊂ subseteq ⊆ perp ⊥ mid ∣ to → rightarrow → leftarrow ← mapsto ↦ uparrow ↑ downarrow ↓ "
    "Rightarrow ⇒ Longrightarrow ⟹ Leftrightarrow ⇔ Longleftrightarrow ⟺ colon : prec ≺ preceq ⪯"
)
LARGE = _pairs("sum ∑ prod ∏ int ∫")
FENCES = _pairs(
    "{ { } } | ‖ langle ⟨ rangle ⟩ lfloor ⌊ rfloor ⌋ lceil ⌈ rceil ⌉ lvert | rvert | lVert ‖ rVert ‖"
)
FENCES |= {sign: sign for sign in "()[]|/"}
WORDS = {
    f"\\{word}" for word in ("exp", "log", "ln", "min", "max", "sup", "inf", "cosh", "sinh", "tanh", "Pr")
}
SPACES = {"\\,": 0.17, "\\:": 0.22, "\\;": 0.28, "\\ ": 0.33, "\\quad": 1.0, "\\!": 0.0}
ACCENTS = _pairs(
    "hat ˆ widehat ˆ bar ¯ overline ¯ tilde ˜ widetilde ˜ dot ˙ ddot ¨ check ˇ breve ˘ acute ´ grave ` vec →"
)
FONTS = {f"\\math{font}" for font in ("rm", "it", "bf", "sf", "tt", "bb", "cal", "frak")} | {"\\boldsymbol"}
SIZES = ("\\big", "\\Big", "\\bigg", "\\Bigg")
_SIZED = {size + side for size in SIZES for side in ("", "l", "r")}
_ARITY = dict.fromkeys((*ACCENTS, *FONTS, "\\sqrt", "\\underline", "\\operatorname"), 1)
_ARITY |= dict.fromkeys(("\\frac", "\\tfrac", "\\binom"), 2)
_PLAIN = {*GREEK, *SYMBOLS, *OPERATORS, *LARGE, *FENCES, *WORDS, *SPACES}
_TOKEN = re.compile(r"\\text\{[A-Za-z0-9 .,-]*\}|\\[A-Za-z]+|\\.|#[1-9]|:=|\S", re.S)
_TOKEN_OR_CASES = re.compile(r"\\(?:begin|end)\{cases\}|" + _TOKEN.pattern, re.S)


class NotMathematics(ValueError):
    """The text is outside the subset."""


@dataclass(frozen=True)
class Tex:
    """A sign, or a command with its arguments. A group is `{`; `_`, `^`, `_^` hold a base and scripts.

    `cases` holds a value and its condition for each row in turn.
    """

    name: str
    arguments: tuple["Tex", ...] = ()


def read(text: str, cases: bool = False) -> Tex:
    """The text as one group. Only pacsym writes `cases`: notation may not."""
    return _group(["}", *reversed((_TOKEN_OR_CASES if cases else _TOKEN).findall(text))], outermost=True)


def _cases(tokens: list[str]) -> Tex:
    cells: list[list[Tex]] = [[]]
    while tokens[-1] != r"\end{cases}":
        if tokens[-1] in ("&", r"\\"):
            tokens.pop()
            cells.append([])
        else:
            cells[-1].append(_scripted(tokens))
    tokens.pop()
    return Tex("cases", tuple(Tex("{", tuple(cell)) for cell in cells))


def _group(tokens: list[str], outermost: bool = False) -> Tex:
    items = []
    while tokens and tokens[-1] != "}":
        items.append(_scripted(tokens))
    if not tokens or (len(tokens) == 1) != outermost:
        raise NotMathematics("its braces do not match")
    tokens.pop()
    return Tex("{", tuple(items))


def _scripted(tokens: list[str]) -> Tex:
    base = Tex("{") if tokens[-1] in "_^'" else _item(tokens)
    scripts: dict[str, Tex] = {}
    while tokens and tokens[-1] in "_^'":
        primes = []
        while tokens[-1] == "'":
            primes.append(Tex("\\prime"))
            tokens.pop()
        sign = "^" if primes and tokens[-1] != "^" else tokens[-1]
        if sign in scripts:
            raise NotMathematics("it has a double subscript or superscript")
        if tokens[-1] == sign:
            tokens.pop()
            primes.append(_argument(tokens))
        scripts[sign] = Tex("{", tuple(primes))
    signs = [sign for sign in "_^" if sign in scripts]
    return Tex("".join(signs), (base, *(scripts[sign] for sign in signs))) if signs else base


def _argument(tokens: list[str]) -> Tex:
    item = _item(tokens)
    if item.name not in ("{", *FONTS) and (item.arguments or item.name in (*WORDS, *SPACES, *LARGE, *FENCES)):
        raise NotMathematics(f"`{item.name}` needs braces around it here")
    return item


def _item(tokens: list[str]) -> Tex:
    token = tokens.pop() if tokens else "}"
    if token == "{":
        return _group(tokens)
    if token == r"\begin{cases}":
        return _cases(tokens)
    if token in _ARITY:
        return Tex(token, tuple(_argument(tokens) for _ in range(_ARITY[token])))
    if token in _SIZED and tokens[-1] in FENCES:
        return Tex(token, (Tex(tokens.pop()),))
    if (
        token in _PLAIN
        or token.startswith("\\text{")
        or re.fullmatch(r"#\d|:=|[A-Za-z0-9+\-*=<>,.;:!]", token)
    ):
        return Tex(token)
    raise NotMathematics("an argument is missing" if token in "}_^" else f"`{token}` is not allowed")
