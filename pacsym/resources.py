"""Where the shipped derivations and templates are: inside a wheel, or beside the package in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent


def _folder(name: str) -> Path:
    beside = _PACKAGE.parent / name
    return _PACKAGE / name if (_PACKAGE / name).is_dir() else beside


DERIVATIONS = _folder("derivations")
TEMPLATES = _folder("templates")


def library_files() -> dict[str, Path]:
    """The shipped files, by the name that `use` knows them by."""
    return {path.stem: path for path in sorted(DERIVATIONS.rglob("*.pac"))}
