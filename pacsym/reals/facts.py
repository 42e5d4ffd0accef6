"""True facts about the atoms of a formula: all that z3 gets to know of `inv`, `exp`, `log`, `sqrt`,
integers and definitions. Each is an instance of a library lemma, and carries its own conditions."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, combinations_with_replacement

from pacsym.kernel import rules
from pacsym.kernel.formulas import ONE, ZERO, add, eq, is_int, log, mul
from pacsym.kernel.memory import memo
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Lam, Num, Term, num
from pacsym.logic import derived
from pacsym.logic.lemmas import Lemmas, instance
from pacsym.logic.notation import CONNECTIVES, heads, ordered, subterms
from pacsym.logic.polynomials import fingerprint

MAX_RELATED = 9  # atoms of one kind that are compared with each other
_SINGLE = {
    "inv": ["inverse"],
    "sqrt": ["square_root"],
    "exp": ["exp_pos", "exp_tangent"],
    "log": ["log_tangent"],
}


@memo
def atoms(term: Term) -> frozenset[Term]:
    """What z3 would not interpret in a term, and in the arguments of those, outside binders."""
    if isinstance(term, Num) or term.sort.kind == "function":
        return frozenset()
    below = frozenset().union(*map(atoms, term.operands))
    return below if term.op in CONNECTIVES or term.op in ("add", "mul") else below | {term}


@memo
def surface(term: Term) -> frozenset[Term]:
    """The atoms of a term that are not inside others. A divisor counts as on the surface."""
    if isinstance(term, Num) or term.sort.kind == "function":
        return frozenset()
    is_atom = term.op not in (*CONNECTIVES, "add", "mul")
    below = term.operands if not is_atom or term.op == "inv" else ()
    return frozenset([term] * is_atom).union(*map(surface, below))


@memo
def is_transparent(term: Term) -> bool:
    """Whether the term is a defined constant, fully applied, whose body has no binder."""
    body = getattr(term.head, "body", None) if term.op else None
    while isinstance(body, Lam):
        body = body.body
    return body is not None and not any(part.sort.kind == "function" for part in subterms(body))


def is_heavy(term: Term) -> bool:
    """Whether unfolding a transparent term brings in logarithms, which are seldom what a step is about."""
    return is_transparent(term) and "log" in heads(vars(term.head).get("body") or term)


class Facts:
    """Makes facts from one library, and remembers them."""

    def __init__(self, lemmas: Lemmas) -> None:
        self._lemmas = lemmas
        self._instances: dict[tuple, list[Theorem]] = {}

    def _use(self, name: str, **values: Term) -> list[Theorem]:
        key = (name, *values.values())
        if key not in self._instances:
            lemma = self._lemmas(name)
            self._instances[key] = [instance(lemma, **values)] if lemma else []
        return self._instances[key]

    def about(self, formulas: Sequence[Term], heavy: bool = False) -> list[Theorem]:
        """Facts about the atoms of a goal, which comes first, and of what is known.

        With `heavy`, `kl` and its like are unfolded too."""
        facts: list[Theorem] = []
        seen: list[Term] = []
        pending = ordered(frozenset().union(*map(atoms, formulas)))
        while pending:
            seen += pending
            new = [fact for atom in pending for fact in self._alone(atom, heavy)]
            facts += new
            pending = ordered(frozenset().union(*(atoms(fact.conclusion) for fact in new)).difference(seen))
        arguments = {op: [a.operands[0] for a in seen if a.op == op][:MAX_RELATED] for op in _SINGLE}
        facts += self._related(arguments["exp"], arguments["log"])
        for op in _SINGLE:
            for a, b in combinations([atom for atom in seen if atom.op == op][:MAX_RELATED], 2):
                # For `exp` and `log`, monotonicity covers arguments that are not plainly the same.
                if op in ("inv", "sqrt") or fingerprint(a.operands[0]) == fingerprint(b.operands[0]):
                    facts.append(equal_arguments(a, b))
        if any(atom.op == "int" for atom in seen):
            facts += self._integers([*formulas, *(fact.conclusion for fact in facts)])
        return facts

    def of_quotients(self, terms: Iterable[Term]) -> list[Theorem]:
        return [fact for atom in ordered(terms) if atom.op == "inv" for fact in self._alone(atom, False)]

    def _alone(self, atom: Term, heavy: bool) -> Iterator[Theorem]:
        if is_transparent(atom) and (heavy or not is_heavy(atom)):
            yield derived.unfold(atom)
        for name in _SINGLE.get(atom.op, ()):
            yield from self._use(name, x=atom.operands[0])
        if atom.op == "log":
            (inside,) = atom.operands
            if inside.op == "exp":
                yield from self._use("log_exp", x=inside.operands[0])
            elif inside.op == "mul":
                yield from self._use("log_mul", x=inside.operands[0], y=inside.operands[1], z=inside)
            elif inside.op == "inv":
                yield from self._use("log_mul", x=inside, y=inside.operands[0], z=ONE)
            elif inside.op == "sqrt":
                yield from self._use("log_mul", x=inside, y=inside, z=inside.operands[0])

    def _related(self, powers: list[Term], logs: list[Term]) -> Iterator[Theorem]:
        """Monotonicity, and the functional equations where the arguments suggest them."""
        if logs:
            yield from self._use("log_one")
        for x, y in combinations(dict.fromkeys([*logs, ONE]), 2):
            yield from self._use("log_mono", x=x, y=y)
        for x, y, z in _solutions(mul, [x for x in logs if x is not ONE], ONE):
            yield from self._use("log_mul", x=x, y=y, z=z)
        if not powers:
            return
        yield from self._use("exp_zero")
        for x in logs:
            yield from self._use("logarithm", x=x)
        powers = list(dict.fromkeys([*powers, *(log(x) for x in logs if x is not ONE)]))
        for x, y in combinations(dict.fromkeys([*powers, ZERO]), 2):
            yield from self._use("exp_mono", x=x, y=y)
        for x, y, z in _solutions(add, powers, ZERO):
            yield from self._use("exp_add", x=x, y=y, z=z)
        for x, y in combinations_with_replacement(powers[: MAX_RELATED // 2 + 1], 2):
            for _, w, z in _solutions(add, powers, ZERO, add(x, y)):
                yield from self._use("exp_add", x=x, y=y, z=add(x, y))
                yield from self._use("exp_add", x=add(x, y), y=w, z=z)

    def _integers(self, formulas: Sequence[Term]) -> Iterator[Theorem]:
        """Closure under + and *, and the gap between integers that are compared."""
        parts = list(subterms(*formulas))
        named = [part.operands[0] for part in parts if part.op == "int"]
        wanted = [term for term in named if is_int(term) not in formulas[1:]]
        needed = list(wanted)

        def looks_whole(term: Term) -> bool:
            if isinstance(term, Num):
                return term.value.denominator == 1
            return term in named or (term.op in ("add", "mul") and all(map(looks_whole, term.operands)))

        for part in parts:
            if (
                part.op in ("le", "lt", "eq")
                and part.operands[0].sort is REAL
                and all(map(looks_whole, part.operands))
            ):
                a, b = part.operands
                needed += [a, b]
                yield from self._use("int_gap", a=a, b=b) + self._use("int_gap", a=b, b=a)
        for term in subterms(*needed):
            if isinstance(term, Num) and looks_whole(term):
                yield from self._whole(term.value.numerator)
            elif term.op in ("add", "mul"):
                yield from self._use(f"int_{term.op}", a=term.operands[0], b=term.operands[1])
        for a in (term for term in wanted[:MAX_RELATED] if not isinstance(term, Num)):
            yield from (
                equal_arguments(is_int(a), is_int(b)) for b in [*named[:MAX_RELATED], ZERO, ONE] if b is not a
            )
        yield from self._whole(0) + self._whole(1)

    def _whole(self, k: int) -> list[Theorem]:
        """That the numeral is an integer."""
        if ("whole", k) in self._instances:
            pass
        elif abs(k) <= 1 or k.bit_length() > 200:
            units = [fact for base in self._use("int_one") for fact in derived.split(base)]
            self._instances["whole", k] = [fact for fact in units if fact.conclusion is is_int(num(k))]
        else:
            a, b = k // 2, k - k // 2
            parts = [*self._use("int_add", a=num(a), b=num(b)), *self._whole(a), *self._whole(b)]
            sums = [derived.apply_rule(*parts)] if len(parts) == 3 else []
            value = eq(add(num(a), num(b)), num(k))
            self._instances["whole", k] = [
                rules.substitute_equals(derived.schema(value), is_int, s) for s in sums
            ]
        return self._instances["whole", k]


def _solutions(
    operation: Term, terms: list[Term], unit: Term, first: Term | None = None
) -> Iterator[tuple[Term, Term, Term]]:
    """Triples with `operation(x, y) = z`, going by their fingerprints."""
    results = [(z, fingerprint(z)) for z in (*terms, unit)]
    for x, y in [(first, y) for y in terms] if first else combinations_with_replacement(terms, 2):
        combined = fingerprint(operation(x, y))
        yield from ((x, y, z) for z, value in results if value == combined)


@memo
def equal_arguments(left: Term, right: Term) -> Theorem:
    """|- s1 = t1 => ... => f(s1, ...) = f(t1, ...),  over the arguments that differ."""
    equations = [None if a is b else eq(a, b) for a, b in zip(left.operands, right.operands, strict=True)]
    theorem = derived.same_head(left, [equation and rules.assume(equation) for equation in equations])
    return derived.discharge_all([equation for equation in equations if equation], theorem)
