"""Terms are freed, and nothing that one file leaves behind shows in the results of another."""

import gc
import weakref
from concurrent.futures import ThreadPoolExecutor

from pacsym.checking.options import Options
from pacsym.kernel.formulas import add, exp
from pacsym.kernel.memory import forget
from pacsym.kernel.sorts import REAL
from pacsym.kernel.terms import Term, lam, num, var
from pacsym.project.watch import Watch


def build(name):
    return lam(x := var(name, REAL), exp(add(x, var(f"{name}'", REAL))))


def test_a_term_lives_as_long_as_it_is_held():
    held, dropped = build("held"), weakref.ref(build("dropped"))
    forget()
    gc.collect()
    assert dropped() is None and build("held") is held and held(num(1)) is build("held")(num(1))


def test_threads_make_the_same_terms():
    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(lambda _: [build(f"t{k}") for k in range(2000)], range(4))
    assert all(other == first for other in others)


def test_watching_does_not_grow(write):
    def save(k):
        write(f"theorem t\n  given x >= {k}\n  show exp(x) + {k} * x^2 > log({k})")
        assert watch.check().verdict == "proved"
        return sum(isinstance(item, Term) for item in gc.get_objects())

    watch = Watch([write("theorem t\n  show 1 < 2")], False, Options(jobs=1))
    counts = [save(k) for k in range(2, 8)]
    assert counts[-1] <= counts[2] + 100


def test_bound_names_come_from_a_result_s_own_file(check):
    def message(name):
        text = f"theorem t\n  given f : X -> real, D : dist X\n  show E[{name} ~ D] (f({name})^3 + 47) >= 0"
        return str(check(text, cache=False))

    first, other = message("u"), message("w")
    assert message("u") == first and "w ~" in other and "u ~" not in other
