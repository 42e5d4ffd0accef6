"""A place in a line of tokens, and the nodes that span what was read."""

from collections.abc import Callable
from typing import NoReturn, TypeVar

from pacsym.errors import InputError, Position

from .limits import MAX_NESTING
from .names import Names
from .tokens import BRACKETS, Token
from .trees import Node

T = TypeVar("T")


def ambiguous(cause: str, at: Token | Node, remedy: str) -> NoReturn:
    raise InputError(f"this is ambiguous: {cause}", at.position, remedy)


def too_deep(position: Position) -> InputError:
    cause = f"this has more than {MAX_NESTING} operations nested, or in one list"
    return InputError(cause, position, "Name its parts, or put brackets around parts of a long sum.")


class Cursor:
    def __init__(self, tokens: list[Token], names: Names) -> None:
        self.pending, self.names, self.last = tokens[::-1], names, tokens[0]
        self.next = tokens[0]
        self.depth = 0

    def ahead(self, count: int) -> Token:
        return self.pending[max(-1 - count, -len(self.pending))]

    def take(self, *kinds: str) -> Token | None:
        if self.next.kind not in kinds:
            return None
        self.last = self.pending.pop()
        self.next = self.pending[-1]
        return self.last

    def expect(self, *kinds: str) -> Token:
        return self.take(*kinds) or self.unexpected(kinds)

    def unexpected(self, wanted: tuple[str, ...] = (), remedy: str = "") -> NoReturn:
        token = self.next
        if token.kind == "∞":
            remedy = "Every value is finite. Infinity can only end an interval, as in `x in (0, inf)`."
        elif token.kind == "if":
            remedy = "Put brackets around `if ... then ... else ...`."
        elif "name" in wanted and token.kind != "name" and token.text.isalpha():
            remedy = f"`{token.text}` is a word of the language, so it cannot be a name."
        elif token.kind == "end" and ":" in wanted:
            remedy = "Is a `:` missing?"
        elif not set(wanted).isdisjoint(")]}|⦄⌋⌉") or token.kind in (*")]}⦄⌋⌉",):
            remedy = "Look for a bracket that is not closed, or not opened."
        elif token.kind == "end":
            remedy = "Finish the formula."
        cause = "the line ends too soon" if token.kind == "end" else f"did not expect `{token.text}` here"
        remedy = (
            self.advice(token) or remedy or "Look for a missing operand, operator or bracket just before it."
        )
        raise InputError(cause, token.position, remedy)

    def advice(self, token: Token) -> str:
        """What to write, if what stands before the token shows what was meant."""
        return "State one relation at a time, and write decimals with a point." * (token.kind == ",")

    def holds_comma(self) -> bool:
        """Whether the bracket that comes next has a comma of its own."""
        depth = 0
        for token in reversed(self.pending):
            depth += token.kind in (*BRACKETS, "⟨") or token.kind[-1] == "["
            depth -= token.kind in (*BRACKETS.values(), "⟩")
            if depth == 0 or (depth == 1 and token.kind == ","):
                break
        return depth == 1 and token.kind == ","

    def node(self, kind: str, start: Token | Node, *children: Node, text: str = "") -> Node:
        """It spans from `start` to the token that was read last."""
        return Node(kind, text, children, Position(*start.position[:4], self.last.position.end))

    def word(self, kind: str = "name") -> Node:
        """The next name, as a node of that kind."""
        token = self.expect("name", "function")
        return Node(kind, token.text, (), token.position)

    def listed(self, read: Callable[[], T]) -> list[T]:
        items = [read()]
        while self.take(","):
            items.append(read())
        return items

    def nested(self, read: Callable[[], T]) -> T:
        self.depth += 1
        if self.depth > MAX_NESTING:
            raise too_deep(self.next.position)
        result = read()
        self.depth -= 1
        return result
