"""`pacsym.verify`. If no file has changed since the same run, it is answered without loading the checker."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from pacsym.results import Counterexample

from .cache import Cache, checker_version
from .checked import Checked, CheckedStep, Numeric
from .jobs import checks, cores
from .options import DEFAULT_DPS, Options, Progress
from .snapshot import Snapshot, digest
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
) -> Verification:
    """Check theorems, and what they rest on.

    A target is a library theorem or file, a path, `FILE:NAME`, or a folder; `all` adds the library.
    `dps` is the precision of the numeric check. `quick` skips that check and what the targets rest
    on, so no verdict is better than `conditional`. Raises `InputError` for what cannot be read.
    """
    return run(resolve(targets, all), Options(dps, quick, cache, jobs), progress)


def run(targets: Sequence[Target], options: Options, progress: Progress | None = None) -> Verification:
    types = (Run, Snapshot, Verification, Checked, CheckedStep, Numeric, Counterexample)
    cache = Cache(types, options.cache)
    named = [(os.path.realpath(path), name, in_folder) for path, name, in_folder in targets]
    key = digest(checker_version(), __file__, options.dps, options.quick, options.cited_only, named)
    earlier = cache.get(key)
    if earlier and earlier.snapshot.is_current():
        return earlier.verification

    if (options.jobs or cores()) > 1:
        checks().prepare("pacsym.checking.examination:warm_up")  # while the files are read

    from .checker import Checker
    from .sources import Sources

    sources, checker = Sources(options), Checker(options)
    verification = checker.check(sources.results(targets), progress)
    if checker.is_final:
        cache.put(key, Run(sources.snapshot, verification))
    cache.prune()
    return verification
