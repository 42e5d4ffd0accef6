"""Syntax trees as `.pac` text, which reads back as the same thing."""

from typing import NamedTuple

from pacsym.syntax.reach import bracketed
from pacsym.syntax.trees import Node

# How tightly each form binds: one level for each rule of the grammar.
ANY, IMPLICATION, OR, AND, NOT, RELATION, SUM, BIG, PRODUCT, SIGNED, POWER, POSTFIX = range(12)

#: Each operator's sign, its own level, and the levels of its operands.
_CONNECTIVES = {
    "implies": ("=>", IMPLICATION, OR, IMPLICATION), "iff": ("<=>", IMPLICATION, OR, OR),
    "or": ("or", OR, AND, OR), "and": ("and", AND, NOT, AND),
}  # fmt: skip
#: Forms that are text around their children: the text, their level, and the children's levels.
#: `{t}` is the node's own text.
_FORMS: dict[str, tuple[str, int, tuple[int, ...]]] = {
    "number": ("{t}", POSTFIX, ()),
    "name": ("{t}", POSTFIX, ()),
    "tag": ("{t}", POSTFIX, ()),
    "string": ('"{t}"', POSTFIX, ()),
    "group": ("({})", POSTFIX, (ANY,)),
    "abs": ("|{}|", POSTFIX, (SUM,)),
    "indicator": ("1[{}]", POSTFIX, (ANY,)),
    "add": ("{} + {}", SUM, (SUM, BIG)),
    "sub": ("{} - {}", SUM, (SUM, BIG)),
    "pow": ("{}^{}", POWER, (POSTFIX, SIGNED)),
    "update": ("{}[{} := {}]", POSTFIX, (POSTFIX, ANY, ANY)),
    "expect": ("E[{t} ~ {}] {}", BIG, (SUM, BIG)),
    "variance": ("Var[{t} ~ {}] {}", BIG, (SUM, BIG)),
    "given": ("{} given {}", ANY, (IMPLICATION, IMPLICATION)),
    "norm": ("‖{}‖", POSTFIX, (SUM,)),
    "inner": ("⟨{}, {}⟩", POSTFIX, (SUM, SUM)),
    "prob": ("Pr[{t} ~ {}]({})", POSTFIX, (SUM, ANY)),
    "sum": ("sum[{t} = {}..{}] {}", BIG, (SUM, SUM, BIG)),
    "prod": ("prod[{t} = {}..{}] {}", BIG, (SUM, SUM, BIG)),
    "sup": ("sup[{}] {}", BIG, (ANY, BIG)),
    "inf": ("inf[{}] {}", BIG, (ANY, BIG)),
    "if": ("if {} then {} else {}", ANY, (ANY, ANY, ANY)),
    "forall": ("for all {}: {}", ANY, (ANY, ANY)),
    "exists": ("exists {}: {}", ANY, (ANY, ANY)),
    "almost_surely": ("a.s. {t} ~ {}: {}", ANY, (SUM, ANY)),
    "with_probability": ("with probability {1} over {t} ~ {0}: {2}", ANY, (SUM, SUM, ANY)),
    "jointly": ("with probability {1} over {t} ~ {0}, {2}", ANY, (SUM, SUM, ANY)),
    "member": ("{} in {}", RELATION, (SUM, SUM)),
    "integrable": ("{} integrable under {}", RELATION, (SUM, SUM)),
    "convex": ("{} convex on {}", RELATION, (SUM, SUM)),
    "finite": ("finite {}", RELATION, (SUM,)),
    "bounded": ("{} bounded", RELATION, (SUM,)),
    "interval": ("{t[0]}{}, {}{t[1]}", POSTFIX, (SUM, SUM)),
    "infinity": ("{t}inf", POSTFIX, ()),
    "range": ("{}..{}", SUM, (SUM, SUM)),
    "product_set": ("{} times {}", SUM, (SUM, SUM)),
    "bound": ("{t} {}", SUM, (SUM,)),
    "drawn": ("~ {}", SUM, (SUM,)),
    "guard": ("with {}", SUM, (IMPLICATION,)),
    "assignment": ("{t} := {}", POSTFIX, (ANY,)),
    "sort_vector": ("real^{}", POSTFIX, (POSTFIX,)),
    "sort_name": ("{t}", POSTFIX, ()),
    "sort_apply": ("{t} {}", POSTFIX, (POSTFIX,)),
}


class _Text(NamedTuple):
    text: str
    level: int = POSTFIX


def show_node(node: Node) -> str:
    """The node as `.pac` text, with the brackets that it has and any more that a reader needs."""
    return _text(bracketed(node))


def _text(node: Node) -> str:
    return _show(node).text


def _at(level: int, node: Node) -> str:
    return _bracket(_show(node), level)


def _bracket(shown: _Text, level: int) -> str:
    return shown.text if shown.level >= level else f"({shown.text})"


def _listed(nodes: tuple[Node, ...]) -> str:
    return ", ".join(map(_text, nodes))


def _connective(node: Node) -> tuple[str, int, bool]:
    """The text, the level of its connective, and whether it ends in a binder that would take in more."""
    if node.kind not in (*_CONNECTIVES, "not"):
        text, level = _show(node)
        if level == ANY and node.kind != "lambda":
            return text, NOT, True
        return text, level, False
    if node.kind == "not":
        start, level, right = "not", NOT, NOT
    else:
        sign, level, left, right = _CONNECTIVES[node.kind]
        start = f"{_at(left, node.children[0])} {sign}"
    text, found, is_open = _connective(node.children[-1])
    return (f"{start} {text}", level, is_open) if found >= right else (f"{start} ({text})", level, False)


def _show(node: Node) -> _Text:
    kind, children = node.kind, node.children
    if kind in _FORMS:
        form, level, levels = _FORMS[kind]
        return _Text(form.format(*map(_at, levels, children), t=node.text), level)
    if kind in (*_CONNECTIVES, "not"):
        text, level, is_open = _connective(node)
        return _Text(text, ANY if is_open else level)
    if kind in ("mul", "div", "neg"):
        last = _show(children[-1])
        start = "-" if kind == "neg" else f"{_at(PRODUCT, children[0])} {'*' if kind == 'mul' else '/'} "
        if last.level == BIG and children[-1].kind not in ("mul", "div"):
            return _Text(start + last.text, BIG)
        text = _bracket(last, POWER if kind == "neg" else SIGNED)
        return _Text(start + text, SIGNED if kind == "neg" else PRODUCT)
    if kind == "compare":
        sides = [_at(SUM, child) for child in children]
        rest = "".join(f" {sign} {side}" for sign, side in zip(node.text.split(), sides[1:], strict=True))
        return _Text(sides[0] + rest, RELATION)
    if kind == "next_draw":
        sign = "," if children[1].kind == kind else ":"
        return _Text(f"{node.text} ~ {_at(SUM, children[0])}{sign} {_text(children[1])}", ANY)
    if kind == "lambda":
        variables = _text(children[0])
        variables = variables if len(children[0].children) == 1 else f"({variables})"
        return _Text(f"{variables} -> {_text(children[1])}", ANY)
    if kind == "sort_function":
        arguments = _at(POSTFIX, children[0]) if len(children) == 2 else f"({_listed(children[:-1])})"
        return _Text(f"{arguments} -> {_text(children[-1])}", ANY)
    return _Text(_list(node))


def _list(node: Node) -> str:
    children = node.children
    match node.kind:
        case "call":
            return f"{_at(POSTFIX, children[0])}({_listed(children[1:])})"
        case "tuple":
            return f"({_listed(children)})"
        case "finite_set":
            return f"{{{_listed(children)}}}"
        case "declaration":
            return f"{_listed(children[:-1])} : {_text(children[-1])}"
        case "citation":
            return f"{node.text}({_listed(children)})" if children else node.text
        case "binders" if children and children[-1].kind == "guard":
            return f"{_listed(children[:-1])} {_text(children[-1])}"
        case "binders":
            return _listed(children)
        case "binder" if not children:
            return node.text
        case "binder" if children[0].kind == "annotation":
            return f"({node.text} : {_text(children[0].children[0])})"
        case "binder":
            return f"{node.text} {'' if children[0].kind in ('bound', 'drawn') else 'in '}{_listed(children)}"
    raise ValueError(f"no text for a node of kind {node.kind}")
