"""How provers reach the library."""

from collections.abc import Callable

from pacsym.kernel import rules
from pacsym.kernel.rules import Theorem
from pacsym.kernel.sorts import Sort, match_sort
from pacsym.kernel.terms import Term, var

#: All the library's results that Python asks for by name, by what uses them. No search is given another.
KNOWN = {
    "exp, log and roots": """inverse square_root logarithm exp_zero exp_pos exp_add exp_mono exp_tangent
        log_one log_exp log_mul log_mono log_tangent""",
    "integers and powers": "int_one int_add int_mul int_gap floor_spec pow_exp pow_of_zero nat_induction",
    "linearity": """E_const E_linear E_zero E_nonneg E_close sum_const sum_linear sum_zero sum_nonneg
        sum_close sum_close_but_one sup_affine""",
    "congruence": "E_congr sum_congr prod_congr sup_congr",
    "normal forms": """abs_square sum_empty sum_succ sum_pred prod_empty prod_succ pow_zero pow_succ E_sum
        fubini sum_exchange""",
    "general methods": """E_at_least E_at_most sum_at_least sum_at_most sup_at_least sup_at_most sum_shift
        bounded_induction quadratic_nonneg E_cauchy_schwarz sum_cauchy_schwarz sum_of_differences
        inner_le_norms norm_triangle""",
    "integrability": """bound_constant below_total bound_upper dominated integrable_bounded integrable_solve
        integrable_root as_possible""",
    "events": "as_always as_mp as_whp whp_and whp_mono whp_trivial whp_weaken whp_of_tail",
    "audits and certificates": "KL_nonneg monte_carlo_risk gibbs_variance_le vote_kl tandem_kl",
}
KNOWN_LEMMAS = frozenset(" ".join(KNOWN.values()).split())

#: A library result by name, or None where it is not yet stated. The theorem reads
#: `H1 => ... => Hk => C`, with one premise for each hypothesis, about the free variables that the
#: file names. `C` may be a conjunction that begins with the conditions of its own definedness.
Lemmas = Callable[[str], Theorem | None]


def instance(theorem: Theorem, **values: Term) -> Theorem:
    """A lemma at the given values of its variables, and at their sorts."""
    sorts: dict[Sort, Sort] = {}
    for variable in theorem.conclusion.free:
        if variable.name in values:
            match_sort(variable.sort, values[variable.name].sort, sorts)
    theorem = rules.instantiate_sorts(theorem, sorts) if sorts else theorem
    return rules.instantiate(theorem, {var(name, value.sort): value for name, value in values.items()})
