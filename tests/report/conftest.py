import os
import random
import re
import shutil

import pytest

from pacsym.checking.sources import Sources
from pacsym.checking.targets import resolve
from pacsym.language.modules import AXIOM_FILES, Loader
from pacsym.language.scope import Scope
from pacsym.language.statements import Setting
from pacsym.report.pdf import compile_pdf
from pacsym.syntax.parser import parse

VARIABLES = """setting s
  given a, b, x1, x_1, delta : real, n : nat, f : real -> real, g : (real, real) -> real
  given D, Q : dist Z, S : sample Z, z : Z, loss : Z -> real
"""
#: `R` is a real, `P` a formula, and `V` the variable that the form binds.
ARITHMETIC = [
    "R + R", "R - R", "R * R", "R * R", "R / R", "R / R", "-R", "R^2", "R^3", "R^R", "R^(-2)", "|R|",
    "exp(R)", "log(R)", "sqrt(R)", "kl(R, R)", "min(R, R)", "floor(R)",
]  # fmt: skip
REALS = [
    *ARITHMETIC, "f(R)", "g(R, R)", "R^n", "1[P]", "if P then R else R", "sum[V = 1..n] R", "sum[V = R..R] R",
    "prod[V = 1..R] R", "E[V ~ normal] R", "Pr[V ~ normal](P)", "sup[V in [R, R]] R", "inf[V > R with P] R",
    "E[T ~ D^n] (loss(T(R)) * R)", "E[T ~ point(S[R := z])] loss(T(1))", "KL(Q, D)",
]  # fmt: skip
FORMULAS = [
    "R <= R", "R > R", "R = R", "R != R", "R < R <= R", "P and P", "P or P", "P => P", "P <=> P", "not P",
    "for all V in nat: P", "for all V in 1..n with P: P", "for all (V : real): P", "exists V in (R, R]: P",
    "a.s. V ~ normal: P", "with probability R over V ~ normal: P", "R in int", "finite KL(Q, D)",
    "(V -> R + V) integrable under normal",
]  # fmt: skip
LEAVES = ["a", "b", "x1", "x_1", "delta", "a", "b", "1", "2", "3", "0.001", "1/2", "e", "pi"]


def _random_text(rng, sort, depth, reals, bound=()):
    if depth <= 0:
        return rng.choice([*LEAVES, *bound]) if sort == "R" else f"a <= {rng.choice([*LEAVES, *bound])}"
    form, variable = rng.choice(reals if sort == "R" else FORMULAS), f"v{len(bound)}"
    words, inner = re.split(r"\b([RPV])\b", form), (*bound, variable) if "V" in form else bound
    last = max((i for i, word in enumerate(words) if word in ("R", "P")), default=0)
    for i, word in enumerate(words):
        if word in ("R", "P"):
            scope = inner if i == last else bound
            words[i] = f"({_random_text(rng, word, depth - rng.choice((1, 1, 2)), reals, scope)})"
    return "".join(variable if word == "V" else word for word in words)


@pytest.fixture(scope="session")
def read():
    """From the text of a formula or a term to its node."""
    return lambda text: parse(f"theorem t\n show {text}", "t.pac")[0].body[0].nodes[0]


@pytest.fixture(scope="session")
def scope():
    """With `total`, reading adds no conditions of definedness, so it can be undone exactly."""
    constants = Loader().load(AXIOM_FILES[0]).constants
    return Setting(Scope(constants, total=True)).extended(parse(VARIABLES, "s.pac")[0].body).scope


@pytest.fixture(scope="session")
def sources():
    """The library, read once and not checked."""
    sources = Sources()
    sources.results(resolve([], everything=True))
    return sources


@pytest.fixture(scope="session")
def random_texts():
    def texts(count, depth, arithmetic=False):
        rng = random.Random(depth)
        sorts = ["R" if arithmetic else rng.choice("RP") for _ in range(count)]
        return [_random_text(rng, sort, depth, ARITHMETIC if arithmetic else REALS) for sort in sorts]

    return texts


@pytest.fixture(scope="session")
def tool():
    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        if found is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
        return found

    return find


@pytest.fixture(scope="session")
def compiles(tool):
    """Compiles LaTeX, and fails on an overfull box, a lost character or a bad reference."""
    tool("pdflatex")

    def check(source):
        compiled = compile_pdf(source)
        faults = ("Overfull", "undefined", "multiply", "Missing character", "Token not allowed")
        assert [line for line in compiled.log.splitlines() if any(word in line for word in faults)] == []
        assert ".600pk" not in compiled.log, "it needs a font that TeX has to generate"
        return compiled.pdf

    return check


@pytest.fixture(scope="session")
def paper():
    """A paper around some fragments."""

    def around(*fragments, options="", preamble=r"\usepackage{amsmath,amssymb}"):
        start = [rf"\documentclass[{options}]{{article}}", preamble, r"\begin{document}"]
        return "\n".join([*start, *fragments, r"\end{document}"])

    return around
