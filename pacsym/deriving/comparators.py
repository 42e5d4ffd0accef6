"""From a comparator `mu(q, p)` of the empirical and the true risk to a PAC-Bayes theorem."""

from collections.abc import Iterator, Sequence

import numpy as np

from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import var
from pacsym.learning.screening import estimate
from pacsym.numbers.points import Point
from pacsym.printing.text import show_node
from pacsym.reals.refutation import satisfy
from pacsym.sentences import Sentence
from pacsym.syntax.trees import Node, names_in, put

from . import isolating, proposals
from .derivations import Derivation, say
from .grids import gibbs_opening, gibbs_theorem, grid, in_setting
from .worksheets import Worksheet, compare, formula, fresh, names_of, opening, term

_Q, _P = var("q", REAL), var("p", REAL)
_RISKS = {"q": Node("name", "Rhat"), "p": Node("name", "R")}
_OF_ONE = {"q": Node("name", "r(S, h)"), "p": Node("name", "R(h)")}
_ZERO, _ONE = Node("number", "0"), Node("number", "1")

# The texts that follow each result's `given` lines. `{same}` gives a lemma the comparator's parameters.
_CONVEX = """\
  show ((q, p) -> {mu}) convex on [0, 1] x [0, 1]
proof
  fix {points}
  conclude by calculus
qed"""
_COIN = """\
  show {claim}
proof
  have log(1 - p + p * exp({s})) <= p * ({s}) + ({s})^2 / 8  by hoeffding_coin(s := {s}, p := p)
  have log(1 - p + p * exp({s})) <= p * (exp({s}) - 1)
qed"""
_MOMENT = """\
  show for all h: E[S ~ D^n] exp(n * ({mu_h})) <= exp(n * ({c}))
proof
  fix h
  have 0 <= R(h) <= 1
  have {claim_h}
    by derived_coin(p := R(h){same})
  have same: for all S: {mu_h} = ({s}) * r(S, h) + ({g_h})
  conclude by linear_moment(s := {s}, t := {g_h}, c := {c}, F := S -> {mu_h}), same
qed"""
_BY_GERMAIN = """\
proof
  have ((q, p) -> {mu}) convex on [0, 1] x [0, 1]  by derived_convex
  conclude by germain_excess(mu := (q, p) -> {mu}, c := {c}), derived_moment
qed"""
_BELOW = """\
  given kl_domain(q, p)
  show {claim}
proof
  have 2 * (q - p)^2 <= kl(q, p)  by pinsker_binary
qed"""
_BY_MAURER = """\
proof
  on maurer, fix Q:
    have {claim}
      by derived_below(q := empirical(S, Q), p := risk(Q){same})
    have {scale} >= 0
qed"""
_KL_INVERSE = """\
proof
  have 0 <= kl(q, p) <= {level}  by kl_nonneg
  conclude by le_kl_upper(q := q, p := p, c := {level})
qed"""
_SOLVED = """\
proof
  on derived_comparison(delta := delta{same}), fix Q:
    have 0 <= risk(Q) <= 1
    have 0 <= empirical(S, Q) <= 1
    conclude by derived_inverse(q := empirical(S, Q), p := risk(Q), {budget} := {level}{same})
qed"""
_NO_MOMENT = (
    "No bound on its exponential moment was proved. It should be convex and linear in q, or at most a "
    "multiple of kl(q, p)."
)
_READING = "This holds for losses in [0, 1], with probability at least 1 - delta, for all Q with finite KL."


def _times(factor: Node, other: Node) -> Node:
    return other if factor == _ONE else Node("mul", "", (factor, other))


class Comparator:
    def __init__(self, sheet: Worksheet, mu: Node, assumed: Sequence[Node]) -> None:
        self.sheet, self.mu, self.assumed = sheet, mu, list(assumed)
        self.others = [name for name in names_of(mu, *assumed) if name not in ("q", "p")]
        self.parameters = [name for name in self.others if name != "n"]
        self.known = [*assumed, *[formula("n >= 1")] * ("n" in self.others)]
        self.square = [*self.known, formula("0 <= q <= 1"), formula("0 <= p <= 1")]
        self.inside = [*self.square, formula("0 < p < 1")]
        self.has_kl, self.told = "kl" in names_in([mu]), list[Sentence]()
        signs = sheet.signs(mu, self.inside, _Q, _P)
        self.question = sheet.term(mu), _Q, _P, {t: sign for t, sign in signs.items() if t not in (_Q, _P)}
        sheet.uses += ["kl_bounds", "kl_inverses", "gibbs_setting"]

    def _filled(self, template: str, **parts: Node | str) -> str:
        texts = {key: part if isinstance(part, str) else show_node(part) for key, part in parts.items()}
        same = "".join(f", {name} := {name}" for name in self.others)
        return template.format(mu=show_node(self.mu), same=same, **texts)

    def _is_convex(self) -> bool:
        points = ", ".join(fresh(name, self.mu).text for name in ("q_1", "p_1", "q_2", "p_2", "t"))
        lines = opening("lemma derived_convex", self.known, self.mu, but=("q", "p"))
        is_convex = self.sheet.proves([*lines, self._filled(_CONVEX, points=points)])
        self.told += [say("The comparator is convex.")] * is_convex
        return is_convex

    def _size(self, node: Node) -> float:
        """At one value of the parameters, to choose between bounds that all hold."""
        point, value = Point(satisfy([*map(self.sheet.term, self.known)]) or {}), self.sheet.term(node)
        size = estimate(value, {x: float(point.rational(x) or 1) for x in value.free})
        return float(np.nan_to_num(size, nan=np.inf))

    def _has_moment(self, s: Node, g: Node, c: Node) -> bool:
        claim = formula("g + log(1 - p + p * exp(s)) <= c", g=g, s=s, c=c)
        if not self.sheet.seems_true(claim, self.square):
            return False
        coin = opening("lemma derived_coin", [*self.known, self.square[-1]], self.mu, but=("q",))
        at_h = {f"{key}_h": put(x, **_OF_ONE) for key, x in (("mu", self.mu), ("g", g), ("claim", claim))}
        moment = gibbs_opening("lemma derived_moment", self.parameters, self.assumed)
        return self.sheet.proves(
            [*coin, self._filled(_COIN, claim=claim, s=s)], [*moment, self._filled(_MOMENT, s=s, c=c, **at_h)]
        )

    def _by_one_loss(self) -> Node | None:
        """Where it is `s * q + g(p)`, the moment of the sample is a power of that of one loss."""
        found = None if self.has_kl else self.sheet.ask(proposals.moments, *self.question)
        if not found or not self._is_convex():
            return None
        (s, g), excesses = found
        c = next((c for c in sorted(excesses, key=self._size) if self._has_moment(s, g, c)), None)
        if c is None:
            return None
        moment, cost = term("exp(n * c)", c=c), term("(KL + log(1 / delta)) / n")
        self.told.append(say("Its exponential moment is at most ", _ONE if c == _ZERO else moment, "."))
        level = cost if c == _ZERO else Node("add", "", (c, cost))
        return self._compared(level, self._filled(_BY_GERMAIN, c=c), "Germain's theorem")

    def _by_kl(self) -> Node | None:
        """Where it is at most a multiple of kl, Germain's theorem for kl serves."""
        sheet, divergence = self.sheet, term("kl(q, p)")
        for scale in sheet.ask(proposals.scales, *self.question) or ():
            claim, sign = compare(self.mu, "<=", _times(scale, divergence)), compare(scale, ">=", _ZERO)
            lines = [*opening("lemma derived_below", self.known, claim), self._filled(_BELOW, claim=claim)]
            if (
                sheet.seems_true(claim, self.inside)
                and sheet.seems_true(sign, self.known)
                and sheet.proves(lines)
            ):
                self.told += [say("The comparator is at most ", claim.children[1], ".")] * (
                    self.mu != divergence
                )
                proof = self._filled(_BY_MAURER, claim=in_setting(put(claim, **_RISKS)), scale=scale)
                level = _times(scale, term("(KL + log(2 * sqrt(n) / delta)) / n"))
                return self._compared(level, proof, "Germain's theorem for kl, with Maurer's moment")
        return None

    def _compared(self, level: Node, proof: str, reason: str) -> Node | None:
        bound = compare(put(self.mu, **_RISKS), "<=", level)
        lines = gibbs_theorem("derived_comparison", self.parameters, self.assumed, bound)
        if not self.sheet.proves([*lines, proof]):
            return None
        self.told.append(say(f"By {reason}, ", bound, "."))
        return level

    def _inverses(self, budget: Node) -> Iterator[tuple[Node, str]]:
        """Bounds on p where the comparator is at most the budget, each with its proof."""
        if self.has_kl:
            for scale in (self.sheet.ask(proposals.scales, *self.question) or ())[:1]:
                level = budget if scale == _ONE else Node("div", "", (budget, scale))
                end = Node("call", "", (Node("name", "kl_upper"), Node("name", "q"), level))
                yield compare(Node("name", "p"), "<=", end), self._filled(_KL_INVERSE, level=level)
            return
        for found in isolating.candidates(self.sheet, compare(self.mu, "<=", budget), "p", self.square):
            if found.is_necessary and found.explicit.text == "<=":
                yield found.explicit, "  by calculus"

    def _solved(self, level: Node) -> Node | None:
        budget = fresh("B", self.mu, *self.assumed)
        premises = [*["kl_domain(q, p)"] * self.has_kl, show_node(compare(self.mu, "<=", budget))]
        lemma = [
            *opening("lemma derived_inverse", self.square, self.mu, budget),
            f"  given {', '.join(premises)}",
        ]
        steps = self._filled(_SOLVED, budget=budget, level=in_setting(level))
        for explicit, proof in self._inverses(budget):
            bound = put(explicit, **_RISKS, **{budget.text: level})
            theorem = gibbs_theorem("derived", self.parameters, self.assumed, bound)
            if self.sheet.proves([*lemma, f"  show {show_node(explicit)}", proof], [*theorem, steps]):
                return bound
        return None

    def derivation(self) -> Derivation:
        level = self._by_one_loss() or self._by_kl()
        if level is None or (bound := self._solved(level)) is None:
            why = say(_NO_MOMENT if level is None else "That was not solved for R.")
            return Derivation.of(self.sheet, False, say("a bound from ", self.mu), *self.told, why)
        if self.parameters:
            lines, paid = grid("derived", self.parameters, self.parameters, self.assumed, bound)
            self.told.append(say(f"Fix {', '.join(self.parameters)} before the sample is drawn."))
            if self.sheet.proves(lines):
                self.told.append(say("To choose among k values afterwards, use `derived_grid`: ", paid, "."))
        return Derivation.of(self.sheet, True, say(bound), say(_READING), *self.told, bound=bound)
