"""`pacsym bound`."""

from pathlib import Path
from typing import Annotated, Any, NoReturn

import typer

from pacsym import files
from pacsym.errors import InputError, Position
from pacsym.results import printable

from .terminal import Force, Json, finish, say_json, warn


def _number(flag: str, text: str) -> Any:
    return typer.Option(flag, metavar="X", help=text)


Size = Annotated[str | None, _number("--n", "The number of points that the prior has not seen.")]
Risk = Annotated[str | None, _number("--risk", "The empirical risk, or whatever mean the bound has.")]
Divergence = Annotated[str | None, _number("--kl", "KL(Q, P), in nats.")]
Delta = Annotated[str | None, _number("--delta", "The chance that the bound fails.")]
Set = Annotated[
    list[str] | None, typer.Option("--set", metavar="VAR=VALUE", help="Another variable or statistic.")
]
Digits = Annotated[int, typer.Option(metavar="N", help="Significant digits; the last is rounded up.")]


def assignments(texts: list[str] | None, flag: str = "--set", example: str = "C=0.5") -> dict[str, str]:
    found: dict[str, str] = {}
    for text in texts or ():
        name, equals, value = (part.strip() for part in text.partition("="))
        if not (name and equals) or name in found:
            cause = f"`{name}` is set twice" if name in found else f"cannot read `{flag} {text}`"
            raise InputError(cause, None, f"Write one `{flag} {example}` for each.")
        found[name] = value
    return found


def _tabulate(table: Any, output: Path | None, latex: bool, force: bool, as_json: bool) -> NoReturn:
    from pacsym.report.bound_tables import latex_table

    text = latex_table(table) if latex or (output and output.suffix.lower() == ".tex") else str(table)
    if output:
        files.write(output, text, force)
    if as_json:
        say_json(table.to_json())
    elif not output:
        typer.echo("\t".join(map(printable, text.split("\t"))), nl=False)
    for message in (*table.notes, *table.complaints()):
        warn(message)
    raise typer.Exit(table.status)


def command(
    name: Annotated[str, typer.Argument(help="A proved bound: a library NAME, or FILE.pac:NAME.")],
    n: Size = None,
    risk: Risk = None,
    kl: Divergence = None,
    delta: Delta = None,
    mc_samples: Annotated[
        str | None, _number("--mc-samples", "--risk is a mean over so many draws from Q.")
    ] = None,
    mc_delta: Annotated[str | None, _number("--mc-delta", "The chance that the draws mislead.")] = None,
    chosen: Set = None,
    digits: Digits = 6,
    solve: Annotated[str | None, typer.Option(metavar="n", help="Find the least n for --target.")] = None,
    target: Annotated[str | None, _number("--target", "The bound that --solve must reach.")] = None,
    table: Annotated[Path | None, typer.Option(metavar="FILE.csv", help="Add a bound to each row.")] = None,
    column: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ROLE=HEADING", help="The table's column for n, risk, kl, reported or another role."
        ),
    ] = None,
    reported: Annotated[
        str | None, typer.Option(metavar="COLUMN", help="The table's bounds to check.")
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="OUT.csv|.tex", help="Write the table or the LaTeX there."),
    ] = None,
    latex: Annotated[
        bool, typer.Option("--latex", help="Print the table, or a paragraph, as LaTeX.")
    ] = False,
    force: Force = False,
    as_json: Json = False,
) -> None:
    """Get a certified number from a proved bound."""
    import pacsym

    inputs = {"n": n, "risk": risk, "kl": kl, "delta": delta, "mc_samples": mc_samples, "mc_delta": mc_delta}
    options = {**inputs, "set": assignments(chosen), "digits": digits}
    if latex and as_json:
        raise InputError("--latex cannot go with --json", None, "Choose one form of output.")
    if table is None:
        if column or reported or (output and output.suffix.lower() != ".tex"):
            cause = "--column, --reported and any --output but LaTeX go with --table"
            raise InputError(cause, None, "Add --table FILE.csv.")
        certificate = pacsym.bound(name, **options, solve=solve, target=target)
        if output:
            files.write(output, pacsym.latex_paragraph(certificate), force)
        elif latex:
            typer.echo(pacsym.latex_paragraph(certificate), nl=False)
            raise typer.Exit
        finish(certificate, as_json)
    if solve or target:
        raise InputError("--solve and --target cannot go with --table", None, "Give the inputs as options.")
    if output:
        if output.suffix.lower() not in (".csv", ".tsv", ".txt", ".tex"):
            raise InputError(
                "a table cannot be saved so", Position(str(output)), "End the name in .csv or .tex."
            )
        files.require_writable(output, force)
    columns = assignments(column, "--column", "n=held_out")
    found = pacsym.bound_table(name, table, reported=reported, columns=columns, **options)
    _tabulate(found, output, latex, force, as_json)
