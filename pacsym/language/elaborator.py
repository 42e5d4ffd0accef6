"""From syntax to terms: binders, and so the whole language."""

from collections.abc import Sequence
from dataclasses import replace
from functools import reduce

from pacsym.errors import InputError
from pacsym.kernel import formulas as f
from pacsym.kernel.sorts import PROP, REAL, Sort, dist, function
from pacsym.kernel.terms import Num, Term, Var
from pacsym.logic import notation
from pacsym.logic.notation import call, conjuncts
from pacsym.syntax.reach import loose_factors, unclear_factor
from pacsym.syntax.trees import Node, bound_by

from . import arithmetic
from .domains import implied
from .marks import plain, read_as
from .scope import Scope
from .sort_inference import read_sort
from .term_reader import Binding, Build, Names, Typed
from .vector_reader import VectorReader


class Elaborator(VectorReader):
    def _enter(
        self, node: Node, sort: Sort | None, names: Names, free: bool = False
    ) -> tuple[Binding, Names]:
        if self.scope.is_taken(node.text):
            raise InputError(
                f"`{node.text}` already has a meaning here", node.position, "Choose another name."
            )
        binding = self.variable(node.text, sort, free)
        return binding, {**names, node.text: binding}

    def binders(
        self, node: Node, names: Names, sorts: Sequence[Sort] = (), free: bool = False
    ) -> tuple[list[Binding], Names, Build]:
        """The variables of `x, i in 1..n with A`, the names that hold inside, and the guard."""
        bindings: list[Binding] = []
        guards: list[Build] = []
        for child in node.children:
            if child.kind == "guard":
                self.require_variables(child.children[0], names)
                guards.append(self.check(child.children[0], PROP, names))
                continue
            binding, inner = self._enter(
                child, sorts[len(bindings)] if len(bindings) < len(sorts) else None, names, free
            )
            if child.children:
                guards.append(self._restriction(child, binding, bindings, node, names))
            if child.children and child.children[0].kind == "annotation":
                restricted = self.with_domain(binding.build(), child.children[0].children[0], names)
                inner = {**inner, binding.name: replace(binding, marked=restricted)}
            bindings.append(binding)
            names = inner
        return (
            bindings,
            names,
            lambda: f.conjunction(part for g in guards for part in conjuncts(self._learn(g()))),
        )

    def _restriction(
        self, binder: Node, binding: Binding, earlier: list[Binding], node: Node, names: Names
    ) -> Build:
        limit = binder.children[0]
        if limit.kind == "drawn":
            raise InputError("a variable cannot be drawn here", limit.position, "Write `a.s. x ~ D: ...`.")
        if limit.kind == "annotation":
            limit = limit.children[0]
            self.require(binder, binding.sort, read_sort(limit))
            previous = None
        else:
            previous = earlier[-1] if earlier and not node.children[len(earlier) - 1].children else None
        inside = self.membership(limit, binding.sort, names)

        def build() -> Term:
            if previous and previous.build().sort is binding.build().sort:
                cause = f"it is unclear whether this also restricts `{previous.name}`"
                raise InputError(cause, binder.position, f"Restrict each one, or put `{previous.name}` last.")
            return inside(binding.build())

        return build

    def _lambda(self, node: Node, names: Names) -> Typed:
        bindings, inner, guard = self.binders(node.children[0], names)
        sort, body = self.read(node.children[1], inner)

        def build() -> Term:
            if guard() is not f.TRUE and node.text != "define":
                remedy = (
                    "Write `real` for its sort, and `pow(x, k)` for a power by an integer. Or use `define`."
                )
                raise InputError("`let` cannot restrict a parameter", node.children[0].position, remedy)
            self._parameters.update(binding.build() for binding in bindings)
            return reduce(lambda rest, binding: self._bind(binding, rest), reversed(bindings), body())

        return function(*(binding.sort for binding in bindings), sort), build

    def _forall(self, node: Node, names: Names) -> Typed:
        bindings, inner, guard = self.binders(node.children[0], names)
        body = self.check(node.children[1], PROP, inner)

        def build() -> Term:
            formula = self._guarded(guard, body)
            domain = implied(node.children[0].children, _built(bindings), formula)
            return self._quantify(
                "all", bindings, formula if domain is f.TRUE else f.implies(domain, formula)
            )

        return PROP, build

    def _exists(self, node: Node, names: Names) -> Typed:
        bindings, inner, guard = self.binders(node.children[0], names)
        body = self.check(node.children[1], PROP, inner)

        def build() -> Term:
            formula = f.conjunction([guard(), body()])
            formula = f.conjunction([implied(node.children[0].children, _built(bindings), formula), formula])
            return self._quantify(notation.EXISTS, bindings, self._asserted(formula))

        return PROP, build

    def _quantify(self, quantifier: Term | str, bindings: list[Binding], body: Term) -> Term:
        return reduce(
            lambda rest, binding: call(quantifier, self._bind(binding, rest)), reversed(bindings), body
        )

    def _sup(self, node: Node, names: Names) -> Typed:
        bindings, inner, guard = self.binders(node.children[0], names)
        if len(bindings) != 1:
            raise InputError("a supremum runs over one variable", node.position, "Nest one inside another.")
        body, sign = (
            self.check(node.children[1], REAL, inner),
            arithmetic.neg if node.kind == "inf" else lambda t: t,
        )
        (x,) = bindings

        def build() -> Term:
            for factor in loose_factors(node):  # One that is not negative may stand on either side.
                if any(map(bound_by, factor.walk())) or not self.scope.is_positive(
                    plain(self.check(factor, REAL, names)()), strictly=False
                ):
                    raise unclear_factor(node, factor)
            condition, value = guard(), body()
            whole = f.eq(value, value) if condition is f.TRUE else f.implies(condition, f.eq(value, value))
            domain = implied(node.children[0].children, _built(bindings), whole)
            condition = self._absorbed(f.conjunction([domain, condition]))
            return sign(call("sup", self._bind(x, condition), self._bind(x, sign(value))))

        return REAL, build

    _inf = _sup

    def _sum(self, node: Node, names: Names) -> Typed:
        low, last = self.check(node.children[0], REAL, names), node.children[1]
        high = None if last.kind == "infinity" else self.check(last, REAL, names)
        index, inner = self._enter(node, REAL, names)
        body = self.check(node.children[2], REAL, inner)

        def build() -> Term:
            i = index.build()
            if not isinstance(first := low(), Num) or first.value.denominator == 1:
                self._learn(f.is_int(i))
            summand, shift = self._bind(index, body()), arithmetic.sub(first, f.ONE)
            summand = summand if first is f.ONE else self._bind(index, summand(f.add(i, shift)))
            if high is None:
                return notation.series(summand)
            return call(node.kind, high() if first is f.ONE else arithmetic.sub(high(), shift), summand)

        return REAL, build

    _prod = _sum

    def _random(self, node: Node, names: Names, sort: Sort) -> tuple[Build, Binding, Build]:
        x, over, inner = self._draw(node, names)
        return over, x, self.check(node.children[-1], sort, inner)

    def _draw(self, node: Node, names: Names) -> tuple[Binding, Build, Names]:
        x, inner = self._enter(node, None, names)
        if (law := node.children[0]).kind == "pow" and law.children[0].text in names:
            self.sorts.unify(names[law.children[0].text].sort, dist(self.sorts.fresh()))
        over = self.check(law, dist(x.sort), names)
        return x, over, {**inner, x.name: replace(x, law=over)}

    def _expect(self, node: Node, names: Names) -> Typed:
        over, x, body = self._random(node, names, REAL)
        return REAL, lambda: call("E", over(), self._bind(x, body()))

    def _variance(self, node: Node, names: Names) -> Typed:
        over, x, body = self._random(node, names, REAL)

        def build() -> Term:
            deviation = arithmetic.sub(body(), call("E", over(), self._bind(x, body())))
            return call("E", over(), self._bind(x, notation.power(deviation, 2)))

        return REAL, build

    def _prob(self, node: Node, names: Names) -> Typed:
        law, last = node.children
        if last.kind == "given":
            both = replace(last, kind="and", children=last.children[::-1])
            parts = (replace(node, children=(law, event)) for event in (both, last.children[1]))
            return self.read(replace(node, kind="div", children=tuple(parts)), names)
        over, x, event = self._random(node, names, PROP)
        return REAL, lambda: call("E", over(), self._bind(x, notation.indicator(event())))

    def _almost_surely(self, node: Node, names: Names) -> Typed:
        over, x, event = self._random(node, names, PROP)
        return PROP, lambda: call(notation.ALMOST_SURELY, over(), self._bind(x, self._asserted(event())))

    def _with_probability(self, node: Node, names: Names) -> Typed:
        level = self.check(node.children[1], REAL, names)
        over, x, event = self._random(node, names, PROP)
        return PROP, lambda: call(
            notation.WITH_PROBABILITY, over(), level(), self._bind(x, self._asserted(event()))
        )

    def _jointly(self, node: Node, names: Names) -> Typed:
        """`with probability p over S ~ L, h ~ A(S): B` says that `E[S ~ L] Pr[h ~ A(S)](B) >= p`."""
        level, draws = self.check(node.children[1], REAL, names), list[tuple[Binding, Build]]()
        while not draws or node.kind == "next_draw":
            x, over, names = self._draw(node, names)
            draws.append((x, over))
            node = node.children[-1]
        event = self.check(node, PROP, names)

        def build() -> Term:
            chance = notation.indicator(self._asserted(written := event()))
            for x, over in reversed(draws):
                chance = call("E", over(), self._bind(x, chance))
                inside = self._bind(x, self._asserted(written))
                written = call(notation.WITH_PROBABILITY, over(), level(), inside)
            return read_as(plain(f.le(level(), chance)), written)

        return PROP, build


def _built(bindings: Sequence[Binding]) -> list[Var]:
    return [binding.build() for binding in bindings]


def marked(node: Node, scope: Scope, sort: Sort | None = None) -> Term:
    """The term that a node stands for, of the given sort if there is one, with the reader's marks."""
    reader = Elaborator(scope)
    return (reader.check(node, sort, {}) if sort else reader.read(node, {})[1])()


def elaborate(node: Node, scope: Scope, sort: Sort | None = None) -> Term:
    """The same term for the kernel. Its own definedness is not added."""
    return plain(marked(node, scope, sort))


def abbreviation(binders: Node, value: Node, scope: Scope, keyword: str = "let") -> Term:
    """What `let f(binders) = value` names, with marks. `define` answers for restrictions on the binders."""
    return marked(Node("lambda", keyword, (binders, value), value.position), scope)
