"""The processes that search on claims. This imports nothing heavy, so they can be started first."""

from pacsym.checking.processes import Pool, shared_pool


def shared_worker() -> Pool:
    return shared_pool("claims")


def start(*preparations: str) -> None:
    """Let a worker read the library while this process does."""
    shared_worker().prepare("pacsym.inequalities.settling:warm_up", *preparations)
