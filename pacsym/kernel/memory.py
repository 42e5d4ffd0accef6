"""What is remembered about terms, and how it is let go."""

from collections.abc import Callable
from functools import cache, wraps
from threading import RLock
from typing import Any, TypeVar, cast
from weakref import WeakValueDictionary

F = TypeVar("F", bound=Callable[..., Any])
_memos: list[Any] = []
_making = RLock()


def memo(function: F) -> F:
    """Remember the values of a pure function until `forget`."""
    _memos.append(cache(function))
    return _memos[-1]


def interned(make: F) -> F:
    """For equal arguments, in any thread, one object for as long as anything holds it."""
    alive: WeakValueDictionary[tuple[Any, ...], Any] = WeakValueDictionary()

    @wraps(make)
    def find(*arguments: Any) -> Any:
        with _making:
            if (made := alive.get(arguments)) is None:
                made = alive[arguments] = make(*arguments)
            return made

    return cast(F, memo(find))


def forget() -> None:
    """Free the terms that nothing else holds. This changes no answer."""
    for function in _memos:
        function.cache_clear()
