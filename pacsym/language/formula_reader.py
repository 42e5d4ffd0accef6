"""From syntax to terms: comparisons, sets, and properties of functions."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import reduce
from itertools import pairwise

from pacsym.errors import InputError
from pacsym.kernel import formulas as f
from pacsym.kernel.sorts import PROP, REAL, Sort, dist, function, parameters
from pacsym.kernel.terms import Num, Term, Var
from pacsym.logic import notation
from pacsym.logic.notation import call, conjuncts
from pacsym.syntax.spelling import SHADOWABLE
from pacsym.syntax.trees import Node, free_names

from . import domains, marks
from .marks import plain
from .sort_inference import read_sort
from .term_reader import Binding, Build, Names, TermReader, Typed

RELATIONS: Mapping[str, Callable[[Term, Term], Term]] = {
    "<=": f.le, "<": f.lt, "=": f.eq, "!=": f.ne, ">=": lambda a, b: f.le(b, a), ">": lambda a, b: f.lt(b, a),
}  # fmt: skip
_NUMBER_SETS: Mapping[str, Callable[[Term], Term]] = {"nat": notation.is_nat, "int": f.is_int}


def _whole_powers(formula: Term, rpow: Term | None) -> Term:
    """A marked formula whose proviso is that `finite ...` denies no power the value that a reader sees."""
    if rpow is None or "or" not in notation.heads(formula) or formula.sort is not PROP:
        return f.TRUE
    if power := notation.real_power(formula):
        is_root = isinstance(power[1], Num) and power[1].value.denominator > 1
        doubted = f.if_(notation.whole_power(*power), rpow(*power), f.ZERO)
        return f.TRUE if is_root else marks.ignoring(doubted, f.TRUE)
    if formula.op == "all":
        x = notation.fresh_for(formula.operands[0])
        inside = _whole_powers(formula.operands[0](x), rpow)
        return f.TRUE if inside is f.TRUE else f.forall(x, inside)
    if formula.op == "implies" and (inside := _whole_powers(formula.operands[1], rpow)) is not f.TRUE:
        return f.implies(formula.operands[0], inside)
    return f.conjunction(_whole_powers(part, rpow) for part in conjuncts(formula) if formula.op == "and")


def _signs_of_terms(subject: Term, node: Node) -> Term:
    """The same for an infinite sum: `finite` says that it converges, and not that no term is negative."""
    if notation.SUMMAND.name not in notation.heads(subject):
        return f.TRUE
    terms = notation.terms_of_series(subject)
    if terms is None or notation.SUMMAND.name in notation.heads(terms):
        cause = "`finite` cannot speak of an infinite sum inside another term"
        raise InputError(cause, node.position, "Give that term a bound instead.")
    value = notation.SUMMAND(terms(i := notation.fresh_for(terms)))
    each = f.forall(i, f.implies(f.and_(f.is_int(i), f.le(f.ONE, i)), f.eq(value, value)))
    return marks.ignoring(each, f.TRUE)


def _conjuncts(node: Node) -> list[Node]:
    """The parts that `and` joins, with each link of a chain of comparisons apart."""
    if node.kind in ("and", "group"):
        return [part for child in node.children for part in _conjuncts(child)]
    links = zip(node.text.split(), pairwise(node.children), strict=True) if node.kind == "compare" else ()
    return [replace(node, text=relation, children=sides) for relation, sides in links] or [node]


class FormulaReader(TermReader):
    def _compare(self, node: Node, names: Names) -> Typed:
        relations = node.text.split()
        sort = self.sorts.fresh() if set(relations) <= {"=", "!="} else REAL
        builds = [self.check(child, sort, names) for child in node.children]

        def build() -> Term:
            terms = [side() for side in builds]
            return f.conjunction(
                self._related(node, *link) for link in zip(relations, terms, terms[1:], strict=False)
            )

        return PROP, build

    def _related(self, node: Node, relation: str, left: Term, right: Term) -> Term:
        """Functions that have a domain are equal if they agree on it. A formula takes the other side's."""
        points = self._points(left)
        found = {side: domains.domain(side(*points), points) for side in (left, right) if points}
        if all(domain is f.TRUE for domain in found.values()):
            return RELATIONS[relation](left, right)
        first, *others = {d for side, d in found.items() if d is not f.TRUE or isinstance(side, Var)}
        if others:
            remedy = "Compare their values: `for all x in ...: f(x) = g(x)`."
            raise InputError("these functions have different domains", node.position, remedy)
        equal = notation.foralls(points, f.implies(first, f.eq(left(*points), right(*points))))
        return equal if relation == "=" else f.not_(equal)

    def _points(self, function: Term) -> list[Var]:
        return [self.variable("x", sort).build() for sort in parameters(function.sort)]

    def _guarded(self, guard: Build, body: Build) -> Term:
        condition = self._absorbed(self._learn(guard()))
        return body() if plain(condition) is f.TRUE else f.implies(condition, body())

    def _implies(self, node: Node, names: Names) -> Typed:
        self.require_variables(node.children[0], names)
        guard, body = (self.check(child, PROP, names) for child in node.children)
        return PROP, lambda: self._guarded(guard, body)

    def require_variables(self, condition: Node, names: Names) -> None:
        """Whoever supposes `e > 0` or `pi = 1/k` is not speaking of the constant."""
        variables = {*names, *self.scope.locals}
        constants = SHADOWABLE.keys() - variables
        for part in _conjuncts(condition):
            written = free_names(part)
            is_closed = {name.text for name in written} <= self.scope.constants.keys() - variables
            is_subject = part.kind == "member" or part.text == "="
            suspects = written if is_closed else part.children[:is_subject]
            for name in (name for name in suspects if name.kind == "name" and name.text in constants):
                cause = f"`{name.text}` is the constant {SHADOWABLE[name.text]}, not a variable"
                remedy = f"For a variable, declare it first: `given {name.text} : real`."
                raise InputError(cause, name.position, remedy)

    def with_domain(self, function: Var, sort: Node, names: Names) -> Build:
        """The function, marked with the domain that its sort gives it, if any."""
        sources = []
        while sort.kind == "sort_function":
            *more, sort = sort.children
            sources += [self.membership(source, read_sort(source), names) for source in more]
        if sort.kind == "sort_vector":
            indices = Node("range", "", (Node("number", "1"), *sort.children), sort.position)
            sources.append(self.membership(indices, REAL, names))

        def build() -> Term:
            points = self._points(function)[: len(sources)]
            value = function(*points)
            for x, inside in zip(points, sources, strict=True):
                if (domain := plain(inside(x))) is not f.TRUE:
                    value = marks.within(domain, value)
            return notation.lambdas(points, value)

        return build

    def membership(self, node: Node, sort: Sort, names: Names) -> Callable[[Term], Term]:
        """What it is to lie in the set `node`, or in a sort such as `nat` or `Z -> [0, 1]`."""
        if node.kind in ("sort_function", "sort_apply"):
            return self._values_in(node, names)
        if node.kind.startswith("sort_"):
            self._require_no_class(node, names)
            return _NUMBER_SETS.get(node.text, lambda _: f.TRUE)
        if space := self.space(node, names):
            self.require(node, space, sort)
            return lambda _: f.TRUE
        if node.kind not in ("interval", "range", "finite_set", "bound"):
            predicate = self.check(node, function(sort, PROP), names)
            return lambda t: self._applied(predicate(), t)
        if node.kind != "finite_set":
            self.require(node, REAL, sort)
        ends = [self.check(child, sort, names) for child in node.children if child.kind != "infinity"]
        if node.kind == "finite_set":
            return lambda t: reduce(f.or_, [f.eq(t, end()) for end in ends])
        if node.kind == "bound":
            return lambda t: RELATIONS[node.text](t, ends[0]())
        if node.kind == "range":
            return lambda t: notation.in_range(t, ends[0](), ends[1]())
        above, below = (f.le if bracket in "[]" else f.lt for bracket in node.text)
        if len(ends) == 1:
            is_low = node.children[1].kind == "infinity"
            return lambda t: above(ends[0](), t) if is_low else below(t, ends[0]())
        return lambda t: f.and_(above(ends[0](), t), below(t, ends[1]()))

    def space(self, node: Node, names: Names) -> Sort | None:
        """The sort that is written after `in`: `real`, or a space in use whose name means nothing else."""
        meanings: dict[str, Term | Binding] = {**self.scope.locals, **names}
        if node.kind != "name" or node.text in meanings or node.text in self.scope.constants:
            return None
        in_use = (space for known in meanings.values() for space in self.sorts.current(known.sort).variables)
        return next((sort for sort in (REAL, *in_use) if sort.name == node.text), None)

    def _require_no_class(self, space: Node, names: Names) -> None:
        """`x : G` would put `x` in a new, non-empty space, and be typeset as membership of the class."""
        namesake = names.get(space.text) or self.scope.locals.get(space.text)
        if namesake and (sort := self.sorts.current(namesake.sort)).name.split(" -> ")[-1] == "prop":
            what, meant = ("statement", space.text) if sort is PROP else ("class", f"x in {space.text}")
            remedy = f"Write `given {meant}`, or give the space another name."
            raise InputError(f"`{space.text}` is a {what}, not a space", space.position, remedy)

    def _values_in(self, node: Node, names: Names) -> Callable[[Term], Term]:
        """A function's values lie in a set wherever its arguments lie in theirs; a draw, almost surely."""
        *sources, target = node.children
        sort, inside = read_sort(node), self.membership(target, read_sort(target), names)
        points = [self.variable("x", s).build() for s in (parameters(sort) or sort.args)[: len(sources) or 1]]
        domains = [self.membership(source, read_sort(source), names) for source in sources]

        def build(term: Term) -> Term:
            body = inside(points[0] if sort.kind == "dist" else term(*points))
            if body is f.TRUE:
                return body
            if sort.kind == "dist":
                return notation.almost_surely(term, points[0], self._asserted(body))
            guard = f.conjunction(domain(x) for domain, x in zip(domains, points, strict=False))
            return notation.foralls(points, body if guard is f.TRUE else f.implies(guard, body))

        return build

    def _member(self, node: Node, names: Names) -> Typed:
        sort, element = self.read(node.children[0], names)
        inside = self.membership(node.children[1], sort, names)

        def build() -> Term:
            formula = inside(term := element())
            return f.eq(term, term) if formula is f.TRUE else formula  # It must still have a value.

        return PROP, build

    def _integrable(self, node: Node, names: Names) -> Typed:
        outcome = self.sorts.fresh()
        over = self.check(node.children[1], dist(outcome), names)
        integrand = self.check(node.children[0], function(outcome, REAL), names)
        return PROP, lambda: call("integrable", over(), integrand())

    def _finite(self, node: Node, names: Names) -> Typed:
        term = self.check(node.children[0], REAL, names)

        def build() -> Term:
            formula = self.scope.finite(subject := plain(written := term()))
            # Unless the formula holds the whole term, one use of a parameter may be kept and another lost.
            whole = node.children[0].kind in ("sup", "inf") or any(
                part.op in ("integrable", "finite_kl") and part.operands == subject.operands
                for part in conjuncts(formula)
            )
            kept = formula.free if whole else frozenset()
            if lost := notation.ordered(self._parameters & subject.free - kept):
                cause = f"`finite` cannot see what will be put for `{str(lost[0]).split('#')[0]}`"
                raise InputError(cause, node.position, "Write `finite` where the function is used.")
            powers = _whole_powers(formula, self.scope.constants.get("rpow"))
            signs = _signs_of_terms(subject, node)
            about = f.conjunction([signs, *[f.eq(written, written)] * marks.is_marked(written), powers])
            said = f.conjunction([about, *self.scope.finiteness(subject)])
            return formula if about is f.TRUE else marks.read_as(formula, said)

        return PROP, build

    def _bounded(self, node: Node, names: Names) -> Typed:
        sort, subject = self.read(node.children[0], names)

        def build() -> Term:
            bound, points = self.variable("B", REAL), self._points(function := subject())
            value = function(*points)
            self.require(node, value.sort, REAL)
            small, domain = (
                f.le(self._library("abs", node)(value), bound.build()),
                domains.domain(value, points),
            )
            small = notation.foralls(points, small if domain is f.TRUE else f.implies(domain, small))
            return call(notation.EXISTS, self._bind(bound, self._asserted(small)))

        return PROP, build

    def _convex(self, node: Node, names: Names) -> Typed:
        subject, region = node.children
        sort, build = self.read(subject, names)
        q, p = self.variable("q", REAL), self.variable("p", REAL)
        if region.kind == "product_set":
            first, second = (self.membership(side, REAL, names) for side in region.children)
            self.require(subject, sort, function(REAL, REAL, REAL))
            return PROP, lambda: self._library("convex", node)(
                build(),
                self._bind(
                    q, self._bind(p, f.conjunction(conjuncts(f.and_(first(q.build()), second(p.build())))))
                ),
            )
        if self.sorts.current(sort) is function(
            REAL, REAL
        ):  # a function of the plane that ignores one coordinate
            inside = self.membership(region, REAL, names)
            return PROP, lambda: self._library("convex", node)(
                *(self._bind(q, self._bind(p, g(q.build()))) for g in (build(), inside))
            )
        self.require(subject, sort, function(REAL, REAL, REAL))
        plane = self.check(region, function(REAL, REAL, PROP), names)
        return PROP, lambda: self._library("convex", node)(build(), plane())
