"""When a term has a value, as an ordinary formula, read from left to right.

A condition is of finiteness (an expectation, a supremum or a divergence is finite) or arithmetic
(all others). A hypothesis absorbs the first kind. A conclusion asserts both.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from pacsym.errors import InputError
from pacsym.kernel.formulas import ONE, TRUE, ZERO, conjunction, eq, forall, implies, le, lt, ne, not_
from pacsym.kernel.sorts import REAL, parameters
from pacsym.kernel.terms import Const, Lam, Num, Term, Var, at_sort_of, lam, var
from pacsym.logic.naming import note
from pacsym.logic.notation import (
    BIND,
    PROCESS,
    almost_surely,
    call,
    conjuncts,
    exists,
    fresh_for,
    heads,
    in_range,
    is_nat,
    unfolded,
)
from pacsym.syntax.limits import MAX_CONDITIONS, MAX_TERM_SIZE, MAX_UNFOLDING

#: The elaborator puts definedness inside these, so their last operand adds no condition. What is
#: substituted into them afterwards needs `reasserted`.
_SELF_CONTAINED = ("exists", "almost_surely", "with_probability")


def _named(formula: Term, variable: Var) -> Term:
    note(formula.operands[-1], variable.name.rstrip("'"))
    return formula


def _given(guard: Term, conditions: list[Term]) -> list[Term]:
    return [implies(guard, conjunction(conditions))] if conditions and guard is not TRUE else conditions


def _everywhere(variable: Var, conditions: list[Term]) -> list[Term]:
    return [_named(forall(variable, conjunction(conditions)), variable)] if conditions else []


def _surely(law: Term, variable: Var, conditions: list[Term]) -> list[Term]:
    return [_named(almost_surely(law, variable, conjunction(conditions)), variable)] if conditions else []


def _is_open(term: Term) -> bool:
    """Whether no part of the term keeps its conditions to itself."""
    return heads(term).isdisjoint(_SELF_CONTAINED)


def _is_indicator(term: Term) -> bool:
    return term.op == "if" and term.operands[1:] == (ONE, ZERO)


@dataclass(frozen=True)
class Definedness:
    finite_kl: Term | None  # the domain of `KL`
    arithmetic: bool = True  # False leaves the conditions of finiteness alone
    known: frozenset[Term] = frozenset()
    _found: dict[tuple[Term, frozenset[Term]], list[Term]] = field(default_factory=dict, compare=False)

    def knowing(self, formulas: Iterable[Term]) -> "Definedness":
        return replace(self, known=self.known.union(*map(conjuncts, formulas)))

    def _fresh(self, term: Term, function: Term) -> Var:
        return fresh_for(function, term.free.union(*(formula.free for formula in self.known)))

    def _under(self, guard: Term, term: Term) -> list[Term]:
        return _given(guard, self.knowing([guard]).conditions(term))

    def _requires(self, *formulas: Term) -> list[Term]:
        return [part for formula in formulas for part in conjuncts(formula)] if self.arithmetic else []

    def conditions(self, term: Term) -> list[Term]:
        """What must hold for the term to have a value."""
        if (term, self.known) not in self._found:
            found = [c for c in dict.fromkeys(self._conditions(term)) if not (c in self.known or _evident(c))]
            many = len(self._found) > MAX_UNFOLDING or len(found) > MAX_CONDITIONS
            if many or sum(c.size for c in found) > 50 * MAX_TERM_SIZE:
                cause = "with its definitions written out, this is too large to check"
                raise InputError(cause, None, "Nest fewer definitions, or give them `defined when`.")
            self._found[term, self.known] = found
        return list(self._found[term, self.known])

    def _conditions(self, term: Term) -> list[Term]:
        op, operands = term.op, term.operands
        if term.sort.kind == "function":
            x = self._fresh(term, term)
            return _everywhere(x, self.conditions(term(x)))
        if op in ("and", "implies", "or"):
            guard = not_(operands[0]) if op == "or" else operands[0]
            return self.conditions(operands[0]) + self._under(guard, operands[1])
        if op == "if":
            test, then, otherwise = operands
            return self.conditions(test) + self._under(test, then) + self._under(not_(test), otherwise)
        if op in ("E", "integrable", "sum", "prod", "sup"):
            return self._of_binder(term)
        if op in (BIND.name, PROCESS.name):
            return self._of_kernel(term)
        head = term.head
        if op in _SELF_CONTAINED:
            return self._of_all(operands[:-1])
        if isinstance(head, Const) and head.body is not None:
            return self._of_defined(head, term)
        return self._of_all(operands) + self._of_primitive(term)

    def _of_defined(self, head: Const, term: Term) -> list[Term]:
        if head.domain is not None:
            declared = term.operands[: len(parameters(head.domain.sort))]
            return self._of_all(term.operands) + self._requires(at_sort_of(head, head.domain)(*declared))
        body = unfolded(term) or TRUE
        values = self._of_all(o for o in term.operands if o.sort.kind != "function")
        meant = self.reasserted(body, [o for o in term.operands if o.sort.kind == "function"])
        # A definition cannot be changed, so it has a value only where junk makes no difference to it.
        return values + self.conditions(meant) + ([] if meant is body else self._requires(eq(body, meant)))

    def reasserted(self, term: Term, arguments: Iterable[Term]) -> Term:
        """A term into which `arguments` were substituted, as it would be read if written out so."""
        if _is_open(term) or all(_is_open(a) and not self.conditions(a) for a in arguments):
            return term
        return self._reasserted(term)

    def _reasserted(self, term: Term) -> Term:
        if _is_open(term):
            return term
        if isinstance(term, Lam) or (term.sort.kind == "function" and not _is_open(term.head)):
            x = self._fresh(term, term)
            return lam(x, self._reasserted(term(x)))
        operands = [self._reasserted(operand) for operand in term.operands]
        if term.op in _SELF_CONTAINED:
            x = self._fresh(term, term.operands[-1])
            if self.conditions(body := operands[-1](x)):
                operands[-1] = lam(x, self.strengthen(body))
        return term.head(*operands)

    def _of_all(self, terms: Iterable[Term]) -> list[Term]:
        return [condition for term in terms for condition in self.conditions(term)]

    def _of_primitive(self, term: Term) -> list[Term]:
        head, operands = term.head, term.operands
        match head.name if isinstance(head, Const) else "":
            case "inv":
                return self._requires(ne(operands[0], ZERO))
            case "log":
                return self._requires(lt(ZERO, operands[0]))
            case "sqrt":
                return self._requires(le(ZERO, operands[0]))
            case "coin":
                return self._requires(le(ZERO, operands[0]), le(operands[0], ONE))
            case "KL" if self.finite_kl is not None:
                return [call(self.finite_kl, *operands)]
            case "tilt":
                x = self._fresh(term, operands[1])
                weights = forall(x, le(ZERO, operands[1](x))), eq(call("E", *operands), ONE)
                return [call("integrable", *operands), *self._requires(*weights)]
        return []

    def _of_kernel(self, term: Term) -> list[Term]:
        """The law of a draw, given what was drawn before, needs a value only where it is used."""
        over, kernel = term.operands[:: 1 if term.op == BIND.name else -1]
        x = self._fresh(term, kernel)
        if term.op == PROCESS.name:
            inside = _everywhere(x, self._under(in_range(x, ONE, over), kernel(x)))
            return self.conditions(over) + self._requires(is_nat(over)) + inside
        return self.conditions(over) + _surely(over, x, self.conditions(kernel(x)))

    def _of_binder(self, term: Term) -> list[Term]:
        over, function = term.operands
        x = self._fresh(term, function)
        body = function(x)
        if term.op in ("sum", "prod"):
            inside = _everywhere(x, self._under(in_range(x, ONE, over), body))
            return self.conditions(over) + self._requires(is_nat(over)) + inside
        if term.op == "sup":
            bound = var("b" + "'" * max((len(v.name) for v in term.free | {x}), default=0), REAL)
            inside = _everywhere(x, self.conditions(over(x)) + self._under(over(x), body))
            bounded = exists(bound, _named(forall(x, _given(over(x), [le(body, bound)])[0]), x))
            note(bounded.operands[0], "b")
            return [
                *inside,
                *self._requires(*[_named(exists(x, over(x)), x)] * (over(x) is not TRUE)),
                bounded,
            ]
        inside = _surely(over, x, self.conditions(body))
        finite = (
            [] if term.op == "integrable" or _is_indicator(body) else [call("integrable", over, function)]
        )
        return self.conditions(over) + inside + finite

    def strengthen(self, formula: Term) -> Term:
        """The formula together with its conditions, each just before the part that needs it."""
        if formula.op == "and":
            left = self.strengthen(formula.operands[0])
            right = self.knowing([left]).strengthen(formula.operands[1])
            return conjunction([*conjuncts(left), *conjuncts(right)])
        if formula.op == "implies":
            guard, rest = formula.operands
            return conjunction(
                [*self.conditions(guard), implies(guard, self.knowing([guard]).strengthen(rest))]
            )
        if formula.op == "all":
            x = self._fresh(formula, formula.operands[0])
            return _named(formula.head(lam(x, self.strengthen(formula.operands[0](x)))), x)
        return conjunction([*self.conditions(formula), formula])


def _evident(condition: Term) -> bool:
    """Whether a condition speaks of numerals alone, and holds."""
    negated = condition.op == "not"
    relation = condition.operands[0] if negated else condition
    values = [operand.value for operand in relation.operands if isinstance(operand, Num)]
    if len(values) != len(relation.operands) or relation.op not in ("int", "eq", "le", "lt"):
        return False
    first, last = values[0], values[-1]
    holds = {"int": first.denominator == 1, "eq": first == last, "le": first <= last, "lt": first < last}
    return holds[relation.op] != negated
