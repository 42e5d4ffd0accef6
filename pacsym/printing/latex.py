"""Syntax trees as LaTeX, in the author's names, order and notation."""

import re
from collections.abc import Mapping
from dataclasses import replace
from types import MappingProxyType

from pacsym.syntax.reach import bracketed, ends_loosely
from pacsym.syntax.trees import Node, ungrouped

from .latex_layout import Break, Math, rigid, row, separated
from .latex_names import spelled
from .latex_subset import SIZES
from .latex_terms import SETS, TermSetter
from .text import AND, ANY, IMPLICATION, NOT, OR, POSTFIX, RELATION, SUM

_NOTHING: Mapping = MappingProxyType({})
RELATIONS = {"<=": r"\le ", ">=": r"\ge ", "!=": r"\ne ", "<": "<", ">": ">", "=": "="}
_CONNECTIVES = {
    "implies": (r"\;\Longrightarrow\;", IMPLICATION, OR, OR),
    "iff": (r"\;\Longleftrightarrow\;", IMPLICATION, OR, OR),
    "or": (r"\ \text{or}\ ", OR, NOT, NOT),
    "and": (r"\ \text{and}\ ", AND, NOT, NOT),
}
#: Forms that are words and signs around their children. `$0` is a child, `$x` the node's own name, and
#: `|3` a place to break, with its cost.
_PHRASES = {
    "forall": (r"\text{for all}\ $0\colon\ |0$1", ANY),
    "exists": (r"\text{there is}\ $0\ |1\text{such that}\ |0$1", ANY),
    "almost_surely": (r"\text{for almost every}\ |5$x|6\sim $0\colon\ |0$1", ANY),
    "with_probability": (
        r"\text{with probability}\ |5\text{at least}\ |4$1\ |3\text{over}\ $x|6\sim $0\colon\ |0$2",
        ANY,
    ),
    "jointly": (
        r"\text{with probability}\ |5\text{at least}\ |4$1\ |3\text{over}\ $x|6\sim $0,\ |3$2",
        ANY,
    ),
    "next_draw": (r"$x|6\sim $0\colon\ |0$1", ANY),
    "given": (r"$0|1\mid $1", IMPLICATION),
    "if": (r"\text{if}\ $0\ |1\text{then}\ $1\ |1\text{else}\ $2", ANY),
    "integrable": (r"$0\ |2\text{is integrable}\ |3\text{under}\ $1", RELATION),
    "convex": (r"$0\ |2\text{is convex on}\ |3$1", RELATION),
    "bounded": (r"$0\ |2\text{is bounded}", RELATION),
    "member": (r"$0|3\in $1", RELATION),
    "range": (r"\{$0,|7\dots,|7$1\}", POSTFIX),
    "product_set": (r"$0|4\times $1", SUM),
    "drawn": (r"\sim $0", SUM),
    "assignment": (r"$x|4:=$0", POSTFIX),
}


def latex_node(node: Node, notation: Mapping[str, str] = _NOTHING) -> str:
    """The node in plain amsmath, without the dollar signs."""
    return str(Typesetter(notation).math(bracketed(node)))


def _after_words(math: Math) -> Math:
    """TeX would space a leading minus as if it subtracted from the words."""
    return replace(math, parts=("{-}", *math.parts[1:])) if math.parts[0] == "-" else math


class Typesetter(TermSetter):
    def math(self, node: Node) -> Math:
        node = ungrouped(node)
        if node.kind in _PHRASES and (node.kind != "if" or self.style == "script"):
            return self._phrase(node)
        return self._connective(node) if node.kind in _CONNECTIVES else super().math(node)

    def _phrase(self, node: Node) -> Math:
        form, level = _PHRASES[node.kind]
        form = form.replace(r"\colon", ",") if node.children[-1].kind == "next_draw" else form
        items: list[str | Break | Math] = []
        for piece in filter(None, re.split(r"(\$[\dx]|\|\d)", form)):
            if piece[0] == "|":
                items.append(Break(int(piece[1])))
            elif piece == "$x":
                items.append(self.name(node.text))
            elif piece[0] == "$":
                child = node.children[int(piece[1])]
                reaches = form.endswith(piece) and (level == ANY or node.kind == "assignment")
                math = self.math(child) if reaches else self.at(IMPLICATION, ungrouped(child))
                math = self._fence("(", math, ")") if reaches and ends_loosely(node) else math
                items.append(_after_words(math))
            else:
                items.append(piece)
        return row(*items, level=level)

    def _compare(self, node: Node) -> Math:
        sides = [*(self.at(SUM, side) for side in node.children[:-1]), self.last_side(node.children[-1])]
        items: list[str | Break | Math] = [sides[0]]
        for relation, side in zip(node.text.split(), sides[1:], strict=True):
            items += [Break(2), RELATIONS[relation], side]
        return row(*items, level=min(RELATION, sides[-1].level))

    def last_side(self, node: Node) -> Math:
        """Cases need no brackets where nothing follows them."""
        return self.math(node) if ungrouped(node).kind == "if" else self.at(SUM, node)

    def _if(self, node: Node) -> Math:
        """Later rows say `else if`, since conditions may overlap. Too wide for a line, it is put in words."""
        cell, rows, rest = replace(self, style="text"), list[str](), node
        while rest.kind == "if":
            condition, value, rest = map(ungrouped, rest.children)
            test = _after_words(cell.at(IMPLICATION, condition))
            rows.append(rf"{{{cell.at(IMPLICATION, value)}}}&\text{{{'else if' if rows else 'if'}}}\ {test}")
        body = r"\\".join([*rows, rf"{{{cell.at(IMPLICATION, rest)}}}&\text{{otherwise}}"])
        return rigid(rf"\begin{{cases}}{body}\end{{cases}}", self._phrase(node), ANY, len(SIZES))

    def _connective(self, node: Node) -> Math:
        sign, level, left, right = _CONNECTIVES[node.kind]
        first, last = node.children
        runs_on = last.kind in ("forall", "exists", "almost_surely") or (
            last.kind == node.kind and level >= OR
        )
        rest = self.math(last) if runs_on else self.at(right, last)
        cost = Break(0 if level == IMPLICATION else 1)
        return row(self.at(left, first), cost, sign, _after_words(rest), level=min(level, rest.level))

    def _not(self, node: Node) -> Math:
        return row(r"\text{not}\ ", Break(8), self.at(POSTFIX, node.children[0]), level=NOT)

    def _finite(self, node: Node) -> Math:
        subject = self.at(SUM, node.children[0])
        if node.children[0].kind == "call" and node.children[0].children[0].text == "KL":
            return row(subject, Break(8), r"<\infty ", level=RELATION)
        return row(subject, r"\ ", Break(2), r"\text{is finite}", level=RELATION)

    # Sets, sorts and variables

    def _interval(self, node: Node) -> Math:
        return self._fence(node.text[0], self._list(node.children), node.text[1])

    def _infinity(self, node: Node) -> Math:
        return row(node.text + r"\infty ")

    def _tuple(self, node: Node) -> Math:
        return self._fence("(", self._list(node.children), ")")

    def _finite_set(self, node: Node) -> Math:
        return self._fence(r"\{", self._list(node.children), r"\}")

    def _binders(self, node: Node) -> Math:
        if not node.children or node.children[-1].kind != "guard":
            return self._list(node.children)
        word = r"\colon " if self.style == "script" else r"\ \text{with}\ "
        guard = self.at(IMPLICATION, node.children[-1].children[0])
        return row(self._list(node.children[:-1]), word, Break(2), guard)

    def _binder(self, node: Node) -> Math:
        name = self.name(node.text)
        if not node.children:
            return name
        limit = node.children[0]
        if limit.kind == "bound":
            return row(name, Break(6), RELATIONS[limit.text], self.at(SUM, limit.children[0]))
        if limit.kind == "annotation":
            return self._sorted(name, limit.children[0])
        return row(name, Break(6), "" if limit.kind == "drawn" else r"\in ", self.at(SUM, limit))

    def _declaration(self, node: Node) -> Math:
        return self._sorted(self._list(node.children[:-1]), node.children[-1])

    def _sorted(self, names: Math, sort: Node) -> Math:
        return row(names, Break(6), r"\colon " if sort.kind == "sort_function" else r"\in ", self.math(sort))

    def _sort_name(self, node: Node) -> Math:
        if node.text == "prop":
            return row(r"\{\mathrm{true},\mathrm{false}\}")
        return row(SETS[node.text]) if node.text in SETS else self.name(node.text)

    def _sort_vector(self, node: Node) -> Math:
        return self._pow(replace(node, children=(Node("name", "real"), *node.children)))

    def _sort_apply(self, node: Node) -> Math:
        return row(spelled(node.text.capitalize()), self._fence("(", self.math(node.children[0]), ")"))

    def _sort_function(self, node: Node) -> Math:
        arguments = separated([self.at(POSTFIX, sort) for sort in node.children[:-1]], Break(4), r"\times ")
        return row(arguments, Break(3), r"\to ", self.math(node.children[-1]), level=ANY)
