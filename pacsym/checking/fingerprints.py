"""Digests of what a result says and of what its proof can use. None depends on a path or a line number."""

from collections.abc import Iterable

from pacsym.kernel.memory import memo
from pacsym.kernel.sorts import Sort
from pacsym.kernel.terms import Bound, Const, Lam, Num, Term, Var
from pacsym.language.statements import Result
from pacsym.language.visibility import HIDDEN, find
from pacsym.logic.lemmas import KNOWN_LEMMAS
from pacsym.logic.notation import IID, JOIN
from pacsym.syntax.trees import Line

from .snapshot import digest, library_version


@memo
def _of_sort(sort: Sort) -> str:
    return digest(sort.kind, sort.name, [_of_sort(part) for part in sort.args])


@memo
def of_term(term: Term) -> str:
    """Equal only for the same term, definitions included. No author can define `join` or `D^n`, and lock
    files know those by their names alone."""
    is_defined = isinstance(term, Const) and term.name not in (JOIN.name, IID.name)
    parts = list(filter(None, (term.body, term.domain))) if is_defined else []
    if isinstance(term, Var | Const):
        label = term.name
    elif isinstance(term, Num):
        label = f"{term.value.numerator:x}/{term.value.denominator:x}"
    else:
        label = str(term.index) if isinstance(term, Bound) else ""
    children = [term.body] if isinstance(term, Lam) else [*term.args, *parts]
    return digest(type(term).__name__, label, _of_sort(term.sort), [of_term(child) for child in children])


def _of_line(line: Line) -> str:
    body = [_of_line(inner) for inner in line.body if inner.kind != "prose"]
    return digest(line.kind, line.label, line.nodes, line.reasons, line.text, body)


@memo
def of_statement(result: Result) -> str:
    """All that a proof can learn from citing the result."""
    terms = [result.statement, result.claim, *result.variables, *(h.term for h in result.hypotheses)]
    return digest(result.kind, result.name, result.tags, result.in_library, [of_term(term) for term in terms])


def of_proof(result: Result) -> str:
    """The result's own text and scope, and each statement that its proof names or may be given."""
    lines = list(result.syntax.walk())
    written = {node.text for line in lines for top in (*line.nodes, *line.reasons) for node in top.walk()}
    scope = result.scope
    usable = [r for r in result.visible.values() if r.tags or r.name in written or r.name in KNOWN_LEMMAS]
    defined = {line.label for line in result.defines} - written  # and not used
    constants = {name: term for name, term in scope.constants.items() if name not in defined}
    return digest(
        _of_line(result.syntax),
        of_statement(result),
        [_of_line(hypothesis.line) for hypothesis in result.hypotheses],
        [(name, of_term(term)) for name, term in (*constants.items(), *scope.locals.items())],
        sorted(map(of_term, scope.integers)),
        [of_term(term) for term in (*result.background, *result.probes, *result.cautions)],
        [(name, of_term(term)) for name, term in scope.marked.items() if name in written],
        [of_statement(earlier) for earlier in usable],
    )


def of_cited(result: Result, names: Iterable[str]) -> str:
    """The statements that these names stand for. One that an author's own hides counts only with that."""
    names = [other for name in names for other in dict.fromkeys((name, name.removeprefix(HIDDEN)))]
    return digest([(earlier := find(result.visible, name)) and of_statement(earlier) for name in names])


def of_surroundings(result: Result) -> str:
    """Every statement that might have helped a search that failed."""
    return digest(of_cited(result, result.visible), "" if result.in_library else library_version())
