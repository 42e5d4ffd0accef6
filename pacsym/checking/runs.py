"""`pacsym.verify`. If no file has changed since the same run, it is answered without loading the checker."""

import math
import os
from collections.abc import Sequence
from dataclasses import dataclass

from .cache import Cache, checker_version
from .jobs import checks, cores
from .listening import Listener
from .options import DEFAULT_DPS, Options, Progress
from .snapshot import Snapshot, digest, library_version
from .targets import Target, resolve
from .verification import Verification


@dataclass(frozen=True)
class Run:
    snapshot: Snapshot
    verification: Verification


def verify(
    *targets: str | os.PathLike[str],
    all: bool = False,
    dps: int = DEFAULT_DPS,
    cache: bool = True,
    quick: bool = False,
    jobs: int | None = None,
    progress: Progress | None = None,
    timeout: float = math.inf,
) -> Verification:
    """Check theorems, and what they rest on.

    A target is a library theorem or file, a path, `FILE:NAME`, or a folder; `all` adds the library.
    `dps` is the precision of the numeric check. `quick` skips that check and what the targets rest
    on, so no verdict is better than `conditional`. `timeout` is in seconds, for each step.
    Raises `InputError` for what cannot be read.
    """
    return run(resolve(targets, all), Options(dps, quick, cache, jobs, timeout), progress)


def prepare_workers(options: Options, is_own: bool) -> None:
    """Let one start while the files are read. It reads the foundations if they are an author's own."""
    if (options.jobs or cores()) > 1:
        preload = ["pacsym.checking.shelf:preload"] * (options.cache and is_own)
        checks().prepare("pacsym.checking.examiner:warm_up", *preload)


def run(
    targets: Sequence[Target],
    options: Options,
    progress: Progress | None = None,
    listener: Listener | None = None,
) -> Verification:
    cache, manner = Cache(options.cache), (options.dps, options.quick, options.cited_only)
    named = [(os.path.realpath(path), name, in_folder) for path, name, in_folder in targets]
    key = digest(checker_version(), __file__, library_version(), manner, named)
    earlier = cache.get(key)
    if earlier and earlier.snapshot.is_current():
        return earlier.verification

    prepare_workers(options, any(target.is_own for target in targets))

    from .checker import Checker
    from .sources import Sources

    sources, checker = Sources(options), Checker(options)
    results = sources.results(targets)
    if not options.cache and (options.jobs or cores()) > 1:  # All that they rest on is work for a second.
        checks().prepare(count=2)
    verification = checker.check(results, progress, listener)
    if checker.is_final:
        cache.put(key, Run(sources.snapshot, verification))
    cache.prune()
    return verification
