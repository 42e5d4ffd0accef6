"""A whole run. If no file has changed since the same run, it is answered without loading the checker."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from .cache import Cache, checker_version
from .options import Options, Progress
from .outcomes import Checked, CheckedStep, Counterexample, Numeric, Verification
from .snapshot import Snapshot, digest
from .targets import Target


@dataclass(frozen=True)
class Run:
    snapshot: Snapshot
    verification: Verification


def run(targets: Sequence[Target], options: Options, progress: Progress | None = None) -> Verification:
    types = (Run, Snapshot, Verification, Checked, CheckedStep, Numeric, Counterexample)
    cache = Cache(types, options.cache)
    named = [(os.path.realpath(path), name, in_folder) for path, name, in_folder in targets]
    key = digest(checker_version(options.refuters), __file__, options.dps, options.quick, named)
    earlier = cache.get(key)
    if earlier and earlier.snapshot.is_current():
        return earlier.verification

    from .checker import Checker
    from .sources import Sources

    sources, checker = Sources(options), Checker(options)
    verification = checker.check(sources.results(targets), progress)
    if checker.is_final:
        cache.put(key, Run(sources.snapshot, verification))
    cache.prune()
    return verification
