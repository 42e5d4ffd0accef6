"""LaTeX's own commands, by what they do to a formula."""

from pacsym.syntax.tokens import ACCENTS, FONTS


def _commands(names: str) -> tuple[str, ...]:
    return tuple(f"\\{name}" for name in names.split())


TEXTS = _commands("text textrm textit textsf textup textnormal textsc textbf texttt emph mbox hbox")
MARKS = (*_commands(" ".join([*ACCENTS, *FONTS])), *_commands("mathrm mathit mathsf operatorname"))
#: Each sets the rest of its group as the command does its argument.
SWITCHES = {
    r"\rm": r"\mathrm",
    r"\it": r"\mathit",
    r"\sf": r"\mathsf",
    r"\bf": r"\mathbf",
    r"\cal": r"\mathcal",
    r"\tt": r"\mathtt",
}
_BIG = (f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", *"lrm"))
SIZES = frozenset({r"\left", r"\right", r"\middle", *_BIG})
INFIXES = {r"\over": r"\frac", r"\choose": r"\binom"}
STACKS = {r"\overset": "^", r"\stackrel": "^", r"\underset": "_"}
BRACES = _commands("underbrace overbrace underbracket overbracket")
#: Nothing but their last argument matters, and of the next kind nothing at all.
WRAPPERS = {
    **dict.fromkeys(_commands("ensuremath mathop mathbin mathrel mathord mathopen mathclose mathinner"), 1),
    **dict.fromkeys(_commands("mathclap mathllap mathrlap smash boxed Aboxed lefteqn substack shoveleft"), 1),
    **dict.fromkeys(_commands("shoveright cancel mathsmaller mathlarger smashoperator"), 1),
    **dict.fromkeys(BRACES, 1),
    **dict.fromkeys(_commands("textcolor mathcolor"), 2),
}
UNSEEN = {
    **dict.fromkeys(_commands("label tag hspace vspace mspace phantom hphantom vphantom color footnote"), 1),
    **dict.fromkeys(_commands("intertext shortintertext noalign"), 1),
    **dict.fromkeys(_commands(", ; : ! > / nonumber notag limits nolimits qedhere qed par relax xspace"), 0),
    **dict.fromkeys(_commands("displaystyle textstyle scriptstyle scriptscriptstyle allowbreak protect"), 0),
    **dict.fromkeys(_commands("small footnotesize scriptsize normalsize displaybreak allowdisplaybreaks"), 0),
    **dict.fromkeys(_commands("MoveEqLeft enspace thinspace hfill numberthis delimsize bgroup egroup"), 0),
    **dict.fromkeys(("~", "\\ ", "$"), 0),
}
#: How many arguments each command takes.
ARITIES = {
    **dict.fromkeys((*TEXTS, *MARKS, r"\sqrt", r"\eqref", r"\ref"), 1),
    **dict.fromkeys((*_commands("frac dfrac tfrac cfrac nicefrac sfrac binom dbinom tbinom"), *STACKS), 2),
    **WRAPPERS,
    **UNSEEN,
}
SYNONYMS = {
    **dict.fromkeys(_commands("cfrac nicefrac sfrac"), r"\frac"),
    **dict.fromkeys(_commands("dbinom tbinom"), r"\binom"),
    **dict.fromkeys(_commands("coloneqq coloneq triangleq doteq defeq Coloneqq"), ":="),
    **dict.fromkeys(_commands("eqqcolon eqcolon"), "=:"),
    **dict.fromkeys(_commands("ldots cdots dotsc dotsb"), r"\dots"),
    **{r"\lbrace": r"\{", r"\rbrace": r"\}", r"\lbrack": "[", r"\rbrack": "]", r"\prime": "'", "≔": ":="},
    **{r"\colon": ":", r"\vcentcolon": ":", r"\qquad": r"\quad", r"\cr": r"\\", r"\Bbb": r"\mathbb"},
}

COMPARISONS = {
    **dict.fromkeys((*_commands("le leq leqslant leqq"), *"≤⩽≦"), "<="),
    **dict.fromkeys((*_commands("ge geq geqslant geqq"), *"≥⩾≧"), ">="),
    **{r"\lt": "<", r"\gt": ">", r"\ne": "!=", r"\neq": "!=", "≠": "!=", "<": "<", ">": ">", "=": "="},
}
ARROWS = {
    **dict.fromkeys((*_commands("implies Rightarrow Longrightarrow"), *"⇒⟹"), "implies"),
    **dict.fromkeys((*_commands("iff Leftrightarrow Longleftrightarrow"), *"⇔⟺"), "iff"),
    **dict.fromkeys(_commands("impliedby Leftarrow Longleftarrow"), "follows"),
}
DEFINING = (":=", "=:")
#: Relations that make a link, which is then not checked.
UNCHECKED = _commands(
    "approx simeq sim cong asymp propto equiv lesssim gtrsim ll gg to rightarrow longrightarrow xrightarrow "
    "subset subseteq supset supseteq notin prec preceq succ succeq nleq ngeq leftarrow gets mapsto not"
)
RELATIONS = frozenset({*COMPARISONS, *DEFINING, *UNCHECKED, r"\in", "∈"})

_NUMBERED = "equation align gather multline eqnarray flalign alignat displaymath IEEEeqnarray dmath"
DISPLAYS = frozenset(name + star for name in _NUMBERED.split() for star in ("", "*"))
#: Environments that only lay out the rows of a display.
LAYOUTS = ("aligned", "alignedat", "split", "gathered", "multlined", "subarray")
#: Those whose first argument says how.
WITH_COLUMNS = ("alignat", "alignedat", "IEEEeqnarray", "subarray")
