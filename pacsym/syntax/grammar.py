"""Lark's parser of one line. Building its tables takes ten times as long as loading them."""

import pickle
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import NoReturn

from lark import Lark


@cache
def built() -> Lark:
    grammar = Path(__file__).with_name("pac.lark").read_text(encoding="utf-8")
    return Lark(grammar, parser="lalr", lexer="basic", propagate_positions=True, maybe_placeholders=False)


def tables() -> bytes:
    built().save(file := BytesIO())
    return file.getvalue()


class _DataOnly(pickle.Unpickler):
    def find_class(self, module: str, name: str) -> NoReturn:
        raise pickle.UnpicklingError(f"a parser's tables do not hold {module}.{name}")


def loaded(tables: bytes) -> Lark | None:
    """None if the tables hold anything but plain data, as they could then run code."""
    try:
        return Lark.load(_DataOnly(BytesIO(tables)).load())
    except pickle.UnpicklingError:
        return None
