"""The one evaluator of arithmetic terms. Each search brings its own kind of number."""

from collections.abc import Callable, Mapping
from typing import Any

from pacsym.kernel.terms import Num, Term
from pacsym.logic.notation import unfolded

#: The meaning of each constant that is not to be written out, by its name. `numeral` takes a `Fraction`.
Operations = Mapping[str, Callable[..., Any]]


class NotArithmetic(ValueError):
    """The term has a quantifier, an expectation or an unknown function."""


class Evaluation(dict[Term, Any]):
    """The values of terms, each found when it is first looked up. It starts with those of the variables."""

    __slots__ = ("operations", "otherwise")

    def __init__(
        self,
        operations: Operations,
        values: Mapping[Any, Any],
        otherwise: Callable[[Term], Any] | None = None,
    ) -> None:
        """`otherwise` gives the value of what `operations` lacks. By default, definitions are written out."""
        super().__init__(values)
        self.operations, self.otherwise = operations, otherwise

    def __missing__(self, term: Term) -> Any:
        if operation := self.operations.get(term.op):
            value = operation(*map(self.__getitem__, term.operands))
        elif isinstance(term, Num):
            value = self.operations["numeral"](term.value)
        elif self.otherwise:
            value = self.otherwise(term)
        elif meaning := unfolded(term):
            value = self[meaning]
        else:
            raise NotArithmetic("only arithmetic can be evaluated")
        self[term] = value
        return value
