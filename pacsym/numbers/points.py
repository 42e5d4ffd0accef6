"""The truth of a formula at one exact point. Every `refuted` and `undefined` rests on this file.

Answers are three-valued. None stands both for "has no value" and for "could not be decided".
"""

import operator
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial

from flint import arb, fmpq

from pacsym.kernel.formulas import TRUE, not_, or_, sub
from pacsym.kernel.precision import precision
from pacsym.kernel.sorts import PROP, REAL
from pacsym.kernel.terms import MAX_NUMERAL_BITS, Const, Term, Var, at_sort_of, num
from pacsym.logic.notation import unfolded

from . import exact
from .evaluation import Evaluation, Operations

PRECISIONS = (128, 1024, 16_384)
_NAN = arb("nan")
_SIGNS = {"le": (-1, 0), "lt": (-1,), "eq": (0,)}


def ball_of(value: Fraction) -> arb:
    return arb(fmpq(value.numerator, value.denominator))


def midpoint(ball: arb) -> Fraction | None:
    """The middle of a ball, if it can be written down."""
    if not ball.is_finite():
        return None
    mantissa, exponent = map(int, ball.mid().man_exp())
    if abs(exponent + mantissa.bit_length()) > MAX_NUMERAL_BITS // 2:
        return None
    return mantissa * Fraction(2) ** exponent


def _strict(operation: Callable[..., arb]) -> Callable[..., arb]:
    return lambda *balls: operation(*balls) if all(ball.is_finite() for ball in balls) else _NAN


_BALLS: Operations = {
    "numeral": ball_of,
    "pi": arb.pi,
    "add": _strict(operator.add),
    "mul": _strict(operator.mul),
    "exp": _strict(arb.exp),
    "inv": _strict(lambda x: 1 / x if x > 0 or x < 0 else _NAN),
    "log": _strict(lambda x: x.log() if x > 0 else _NAN),
}


def _domain(term: Term) -> Term:
    head = term.head
    if isinstance(head, Const) and head.domain is not None:
        return at_sort_of(head, head.domain)(*term.operands)
    return TRUE


class Point:
    """Values of variables, each a term without variables."""

    def __init__(self, values: Mapping[Var, Term]) -> None:
        self.values = dict(values)
        self._balls: dict[int, Evaluation] = {}
        self._forms = Evaluation(exact.OPERATIONS, {}, self._form)
        self._signs: dict[Term, int | None] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return Point, (self.values,)

    def truth(self, formula: Term) -> bool | None:
        op, operands = formula.op, formula.operands
        if op in ("true", "false"):
            return op == "true"
        if op == "not":
            inner = self.truth(operands[0])
            return None if inner is None else not inner
        if op == "implies":
            return self.truth(or_(not_(operands[0]), operands[1]))
        if op in ("and", "or"):
            decisive = op == "or"
            if (left := self.truth(operands[0])) is decisive or (
                right := self.truth(operands[1])
            ) is decisive:
                return decisive
            return None if None in (left, right) else not decisive
        if op in _SIGNS and operands[0].sort is REAL:
            sign = self.sign(sub(*operands))
            return None if sign is None else sign in _SIGNS[op]
        if op == "eq" and operands[0].sort is PROP:
            sides = [self.truth(side) for side in operands]
            return None if None in sides else sides[0] == sides[1]
        if op == "int":
            whole = self.floor(operands[0])
            return None if whole is None else self.sign(sub(operands[0], num(whole))) == 0
        meaning = self._meaning(formula, PRECISIONS[1])
        return None if meaning is None else self.truth(meaning)

    def sign(self, term: Term) -> int | None:
        if term not in self._signs:
            self._signs[term] = self._sign(term)
        return self._signs[term]

    def _sign(self, term: Term) -> int | None:
        for bits in PRECISIONS:
            ball = self.ball(term, bits)
            if ball.is_finite():
                if ball > 0 or ball < 0:
                    return 1 if ball > 0 else -1
                if (value := self._rational(term)) is not None:
                    return (value > 0) - (value < 0)
        return None

    def floor(self, term: Term) -> int | None:
        for bits in PRECISIONS:
            ball = self.ball(term, bits)
            if (
                ball.is_finite()
                and ball.rad() < 0.25
                and (middle := 0 if abs(ball) < 0.25 else midpoint(ball)) is not None
            ):
                sign = self.sign(sub(term, num(round(middle))))
                return None if sign is None else round(middle) - (sign < 0)
        return None

    def rational(self, term: Term) -> Fraction | None:
        """The term's value, if it is seen to be rational."""
        return None if self.sign(term) is None else self._rational(term)

    def _rational(self, term: Term) -> Fraction | None:
        try:
            form = self._forms[term]
            return Fraction(0) if exact.is_zero(form) else exact.as_rational(form)
        except exact.TooLarge:
            return None

    def _meaning(self, term: Term, bits: int) -> Term | None:
        """What a variable, a choice or a defined constant stands for here."""
        if isinstance(term, Var):
            return self.values.get(term)
        if term.op == "if":
            test = self.truth(term.operands[0])
            return None if test is None else term.operands[1 if test else 2]
        if not term.op or not all(self.ball(o, bits).is_finite() for o in term.operands if o.sort is REAL):
            return None
        if self.truth(_domain(term)) is not True:
            return None
        if term.op == "floor":
            whole = self.floor(term.operands[0])
            return None if whole is None else num(whole)
        return unfolded(term)

    def ball(self, term: Term, bits: int) -> arb:
        """An enclosure. It is finite only if the term has a value."""
        with precision(bits):
            return self._balls.setdefault(bits, Evaluation(_BALLS, {}, partial(self._ball, bits)))[term]

    def _ball(self, bits: int, term: Term) -> arb:
        if term.op not in ("sqrt", "pow"):
            meaning = self._meaning(term, bits)
            return _NAN if meaning is None else self.ball(meaning, bits)
        x, *_ = balls = [self.ball(operand, bits) for operand in term.operands]
        if not all(ball.is_finite() for ball in balls):
            return _NAN
        if term.op == "sqrt":
            return x.sqrt() if x > 0 else arb(0) if self.sign(term.operands[0]) == 0 else _NAN
        exponent = self.floor(term.operands[1]) if self.truth(_domain(term)) else None
        if exponent is None:
            return _NAN
        return arb(int(exponent == 0)) if exponent == 0 or self.sign(term.operands[0]) == 0 else x**exponent

    def _form(self, term: Term) -> exact.Form:
        """The normal form of a term that has a value."""
        if term.op == "pow":
            if (exponent := self.floor(term.operands[1])) is not None:
                return exact.power(self._forms[term.operands[0]], exponent)
        elif meaning := next(filter(None, (self._meaning(term, bits) for bits in PRECISIONS)), None):
            return self._forms[meaning]
        raise exact.TooLarge

    def decimals(self, left: Term, right: Term) -> tuple[str, str]:
        """Two values, each with enough digits to tell them apart, as far as 60 digits can."""
        texts = "?", "?"
        for digits in (6, 9, 12, 16, 24, 32, 45, 60):
            texts = self.decimal(left, digits), self.decimal(right, digits)
            if texts[0] != texts[1] or self.sign(sub(left, right)) == 0:
                return texts
        return self.decimal(left), self.decimal(right)

    def decimal(self, term: Term, digits: int = 6) -> str:
        """The value, rounded to so many significant digits."""
        if self.sign(term) == 0:
            return "0"
        for bits in PRECISIONS:
            ball = self.ball(term, bits)
            if ball.is_finite() and ball.rel_accuracy_bits() > 4 * digits:
                mantissa, mark, exponent = ball.str(digits, radius=False).partition("e")
                return (mantissa.rstrip("0").rstrip(".") if "." in mantissa else mantissa) + mark + exponent
        return "?"
