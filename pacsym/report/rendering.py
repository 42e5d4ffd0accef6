"""A document through the templates. Whatever a template prints is escaped, unless it is marked `|safe`."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from jinja2 import FileSystemLoader, StrictUndefined, TemplateError, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup, escape

from pacsym.errors import InputError, Position, did_you_mean
from pacsym.printing.latex_layout import Math
from pacsym.resources import TEMPLATES
from pacsym.results import printable

from . import tex
from .document import Code, Document, Span, Tall
from .graph import graph
from .mathml import mathml

#: Jinja2's own delimiters are full of braces.
_TEX_DELIMITERS: dict[str, Any] = {
    "block_start_string": "<%", "block_end_string": "%>", "variable_start_string": "<<",
    "variable_end_string": ">>", "comment_start_string": "<#", "comment_end_string": "#>",
}  # fmt: skip


def _html(numbers: dict[str, str], item: Span) -> str:
    if isinstance(item, Math):
        return mathml(item)
    if isinstance(item, Tall):
        return mathml(item.math, display=True)
    if isinstance(item, str):
        return escape(printable(item))
    text = escape(printable(item.text))
    if isinstance(item, Code):
        return f"<code>{text}</code>"
    if item.label:
        return f'<a class="name" href="#{item.label}" title="{item.kind} {numbers[item.label]}">{text}</a>'
    return f'<span class="name">{text}</span>'


def _printed(span: Callable[[Any], str], value: Any) -> Markup:
    if isinstance(value, Markup):
        return value
    items = value if isinstance(value, tuple) else (value,)
    return Markup("".join(span(item if isinstance(item, Span) else str(item)) for item in items))


def _ascii(text: str) -> Markup:
    """What is safe in a PDF's bookmarks."""
    return Markup(re.sub(r"[^A-Za-z0-9 ,.:'()-]", "", unicodedata.normalize("NFD", text.replace("_", " "))))


def check_templates(folder: Path) -> None:
    """Refuse a folder that overrides nothing, which is surely a mistake."""
    if not folder.is_dir():
        raise InputError("there is no such folder", Position(str(folder)), "Give a folder of templates.")
    known, own = (
        sorted(path.name for path in TEMPLATES.iterdir()),
        sorted(path.name for path in folder.iterdir()),
    )
    if not set(own) & set(known):
        remedy = did_you_mean("".join(own[:1]), known, f"Copy one from {TEMPLATES}, and edit it.")
        raise InputError("no file here is named like a template", Position(str(folder)), remedy)


def _environment(document: Document, suffix: str, folder: Path | None) -> SandboxedEnvironment:
    numbers = {entry.label: entry.number for entry in document.entries}
    environment = SandboxedEnvironment(
        loader=FileSystemLoader([*([folder] if folder else []), TEMPLATES], encoding="utf-8-sig"),
        undefined=StrictUndefined,
        autoescape=True,
        finalize=partial(_printed, tex.span if suffix == "tex" else partial(_html, numbers)),
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        **(_TEX_DELIMITERS if suffix == "tex" else {}),
    )
    environment.filters["formula"] = lambda math: Markup(
        tex.formula(math) if suffix == "tex" else mathml(math, True)
    )
    environment.filters["ascii"] = _ascii
    environment.globals["graph"] = graph
    return environment


def render(document: Document, suffix: str, folder: Path | None = None) -> str:
    """The document as `tex` or `html`. Templates in `folder` replace the shipped ones of the same name."""
    name = f"{'fragment' if document.fragment else 'document'}.{suffix}"
    try:
        return _environment(document, suffix, folder).get_template(name).render(document=document)
    except (TemplateError, ValueError, LookupError, RecursionError, TypeError, ArithmeticError) as error:
        if folder is None:
            raise
        where = (
            Position(error.filename or "", error.lineno) if isinstance(error, TemplateSyntaxError) else None
        )
        remedy = f"Compare it with the one in {TEMPLATES}."
        raise InputError(f"a template failed: {error}", where or Position(str(folder)), remedy) from None
