"""A certificate as a paragraph of LaTeX that needs only amsmath and amssymb."""

import re

from pacsym.bounds.certify.certificates import Certificate
from pacsym.bounds.certify.evaluation import INPUTS
from pacsym.language.readback import read_back
from pacsym.printing.latex import latex_node
from pacsym.printing.latex_names import latex_name

from .bound_tables import as_text

_SYMBOLS = {"KL": r"\mathrm{KL}", "KLrev": r"\mathrm{KL}_{\mathrm{rev}}"}


def _number(text: str) -> str:
    return re.sub(r"e(-?\d+)", r" \\cdot 10^{\1}", text)


def _name(text: str) -> str:
    return rf"\texttt{{{as_text(text)}}}"


def _values(values: dict[str, str]) -> str:
    names = {key: INPUTS[key].name if key in INPUTS else key for key in values}
    return ", ".join(f"${_SYMBOLS.get(n) or latex_name(n)} = {_number(values[k])}$" for k, n in names.items())


def latex_paragraph(certificate: Certificate) -> str:
    source, statement = certificate.source, certificate.source.statement
    title = f" ({as_text(source.result.title)})" * bool(source.result.title)
    spent = " and ".join(f"${_number(x)}$ on {_name(name)}" for name, x in certificate.spent.items())
    meanings = (
        f"${latex_name(v.name)}$ is ${latex_node(source.written(term))}$" for v, term in statement.meanings
    )
    unchecked = [*map(as_text, statement.special), *(f"${latex_node(node)}$" for node in source.unread)]
    lines = [
        f"By the theorem {_name(certificate.name)}{title},",
        rf"\[ {latex_node(read_back(statement.goal, {}), _SYMBOLS)}, \]",
        f"where {'; '.join(meanings)}.",
        f"Take {_values({**certificate.inputs, **certificate.tuned})}.",
        *[f"By sampling, $\\hat{{R}} \\le {_number(certificate.empirical or '')}$."]
        * bool(certificate.empirical),
        rf"Then $R \le {_number(certificate.bound)}$ with probability at least ${certificate.confidence}$.",
        f"The chance of failure is spent as {spent}.",
        *map(as_text, source.cautions),
        *[f"It remains to ensure that {'; '.join(unchecked)}."] * bool(unchecked),
    ]
    return "\n".join([*lines, ""])
