"""Formulas as MathML, which browsers typeset with no script and no download."""

import unicodedata
from html import escape

from pacsym.printing import latex_subset as subset
from pacsym.printing.latex_layout import Break, Fit, Math, joined, signs
from pacsym.printing.latex_subset import Tex

#: A fraction or a root of more signs than this is written so that it can wrap.
_WIDEST = 90
_HEIGHTS = dict(zip(subset.SIZES, (1.2, 1.8, 2.4, 3.0), strict=True))
#: Each font's name in Unicode. A few letters were there before the rest, under shorter names.
_FONTS = {
    r"\mathbb": "DOUBLE-STRUCK", r"\mathcal": "SCRIPT", r"\mathfrak": "FRAKTUR", r"\mathbf": "BOLD",
    r"\mathsf": "SANS-SERIF", r"\mathtt": "MONOSPACE", r"\mathit": "ITALIC", r"\boldsymbol": "BOLD ITALIC",
}  # fmt: skip
_SCRIPTS = {"_": ("msub", "munder"), "^": ("msup", "mover"), "_^": ("msubsup", "munderover")}
_INFIX = {**subset.OPERATORS, **{sign: sign for sign in (*"+*=<>:", ":=")}, "-": "−"}


def _in_font(letter: str, font: str) -> str:
    name = unicodedata.name(letter).replace("LATIN ", "").replace("GREEK ", "").replace("LETTER ", "")
    style = _FONTS.get(font, "")
    for full in (f"MATHEMATICAL {style} {name}", f"{style.replace('FRAKTUR', 'BLACK-LETTER')} {name}"):
        try:
            return unicodedata.lookup(full)
        except KeyError:
            continue
    return letter


def _sign(name: str, font: str) -> str:
    if name in subset.SPACES:
        return f'<mspace width="{subset.SPACES[name]}em"></mspace>'
    if name.startswith(r"\text{"):
        return f"<mtext>{name[6:-1].replace(' ', '&nbsp;')}</mtext>"
    if name in subset.WORDS:
        return f"<mi>{name[1:]}</mi>"
    if name in subset.LARGE:
        return f'<mo lspace="0">{subset.LARGE[name]}</mo>'
    if name in subset.FENCES or name == "!":
        return f'<mo stretchy="false" lspace="0" rspace="0">{subset.FENCES.get(name, name)}</mo>'
    if name in (",", ";", r"\colon"):
        return f'<mo lspace="0" rspace="0.17em">{_INFIX.get(name, name)}</mo>'
    if name in _INFIX:
        return f'<mo form="infix" stretchy="false">{escape(_INFIX[name])}</mo>'
    letter = _in_font(subset.GREEK.get(name) or subset.SYMBOLS.get(name, name), font)
    italic = not font and letter.isalpha() and (name.isalpha() or letter.islower())
    return f"<mi>{letter}</mi>" if italic else f'<mi mathvariant="normal">{letter}</mi>'


def _row(items: tuple[Tex, ...], font: str) -> str:
    if items and all(item.name in _INFIX for item in items):  # Such as the star of `L^*`: it joins nothing.
        return f"<mtext>{escape(''.join(_INFIX[item.name] for item in items))}</mtext>"
    pieces = []
    for before, item in zip((None, *items), items, strict=False):
        opens = before is None or before.name in (*_INFIX, *",([", *subset.SPACES) or _opens(before)
        if item.name == "-" and opens:
            pieces.append('<mo lspace="0" rspace="0">−</mo>')
        else:
            pieces.append(_element(item, font))
    return f"<mrow>{''.join(pieces)}</mrow>"


def _opens(item: Tex) -> bool:
    return item.name.endswith("l") and item.name[:-1] in subset.SIZES or item.name in (r"\lvert", r"\{")


def _cases(cells: list[str]) -> str:
    rows = "".join(f"<mtr>{value}{test}</mtr>" for value, test in zip(cells[::2], cells[1::2], strict=True))
    return f'<mrow><mo stretchy="true">{{</mo><mtable columnalign="left">{rows}</mtable></mrow>'


def _element(tex: Tex, font: str = "") -> str:
    name, arguments = tex.name, tex.arguments
    if name == "{":
        return _row(arguments, font)
    if not arguments:
        return _sign(name, font)
    if name in ("^", "_^") and set(arguments[-1].arguments) == {Tex(r"\prime")}:  # A font raises it itself.
        primed = Tex("{", (arguments[0], arguments[-1]))
        return _element(primed if name == "^" else Tex("_", (primed, arguments[1])), font)
    if name == "cases":
        return _cases([f"<mtd>{_element(cell, font)}</mtd>" for cell in arguments])
    if name in (*subset.FONTS, r"\operatorname"):
        return _element(arguments[0], name)
    if height := _HEIGHTS.get(name.rstrip("lr")):
        size = f'stretchy="true" symmetric="true" minsize="{height}em" maxsize="{height}em"'
        return f'<mrow><mo {size} lspace="0" rspace="0">{subset.FENCES[arguments[0].name]}</mo></mrow>'
    inside = "".join(_element(argument, font) for argument in arguments)
    if name in subset.ACCENTS:
        return f'<mover accent="true">{inside}<mo stretchy="false">{subset.ACCENTS[name]}</mo></mover>'
    if name in _SCRIPTS:
        tag = _SCRIPTS[name][arguments[0].name in subset.LARGE]
        gap = _sign(r"\,", font) if arguments[0].name in subset.WORDS else ""
        return f"<{tag}>{inside}</{tag}>{gap}"
    return {
        r"\sqrt": f"<msqrt>{inside}</msqrt>",
        r"\underline": f"<munder>{inside}<mo>_</mo></munder>",
        r"\binom": f'<mrow><mo>(</mo><mfrac linethickness="0">{inside}</mfrac><mo>)</mo></mrow>',
    }.get(name, f"<mfrac>{inside}</mfrac>")


def _flat(math: Math) -> list[str | Break]:
    parts: list[str | Break] = []
    for part in math.parts:
        if isinstance(part, Fit):
            parts += _flat(part.loose) if signs(part.whole) > _WIDEST else [part.whole]
        else:
            parts.append(part)
    return parts


def _pieces(parts: list[str | Break], display: bool) -> str:
    """Nested boxes, which a browser wraps at the cheapest breaks first."""
    costs = [part.cost for part in parts if isinstance(part, Break)]
    text = joined([part for part in parts if isinstance(part, str)])
    if not costs or signs(text) <= 16:
        start = "" if text.startswith("-") else "{}"  # After a break, a sign is not unary.
        mode = ' displaystyle="true"' if display else ""
        return f"<math{mode}>{_element(subset.read(start + text, cases=True))}</math>"
    cheapest, runs = Break(min(costs)), list[list[str | Break]]([[]])
    for part in parts:
        if part == cheapest:
            runs.append([])
        else:
            runs[-1] += ["{}", part] if part == "-" and len(runs) > 1 and not runs[-1] else [part]
    return "".join(f'<span class="run">{_pieces(run, display)}</span>' for run in runs if run)


def mathml(math: Math, display: bool = False) -> str:
    return _pieces(_flat(math), display)
