chapter "The limits of the kl bound"

use kl_bounds, gibbs_setting

section "The divergence on the edges of the square"

-- Shi's slides obtain Seeger's bound from Germain's theorem at `mu = kl`. The bound is true, and is `seeger`.
-- But that theorem asks for a real comparator on the whole square, and no choice of finite values on
-- the edges makes `kl` one. The repair is `germain_on`.
theorem kl_no_convex_extension "No convex function on the square extends the divergence"
  given mu : (real, real) -> real, mu convex on [0, 1] x [0, 1]
  show exists p in (0, 1): mu(1/2, p) < kl(1/2, p)
proof
  obtain B with bound: for all q in [0, 1], p in [0, 1]: |mu(q, p)| <= B  by convex_bounded
  have B >= 0                                                          by bound(0, 0)
  let p = exp(-2 * B - 2)
  have 0 < p < 1
  mu(1/2, p) <= B                                                      by bound
    < kl(1/2, p)                                                       by kl_counts(n := 1, s := 1/2)
qed

-- The slides do not say what `kl` is on the edges. Read as infinite there, it is at least the squared
-- difference, as they claim and as `pinsker_binary` shows. This is the other reading, in which an
-- infinite term counts as zero.
erratum shi_kl_finite_on_edges "Shi 2012, if the divergence is made finite on the edges" in none
  given q, p : [0, 1]
  let term(a, b) = if a = 0 or b = 0 then 0 else a * log(a / b)
  show term(q, p) + term(1 - q, 1 - p) >= (q - p)^2
  model q = 1/2, p = 0

section "Hypotheses that go without saying"

-- The slides leave it understood that the prior is chosen before the sample, as it is in `seeger`. It cannot
-- be dropped: a prior may sit on the hypothesis that is right only at the point seen. For a choice among
-- priors fixed in advance, see `dziugaite_roy`.
erratum shi_prior_on_sample "Seeger's bound, if the prior may depend on the sample"
  given prior : sample Z -> dist H
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, prior(S)):
    kl(empirical(S, Q), risk(Q)) <= (KL(Q, prior(S)) + log((n + 1) / delta)) / n
  model D = (1/3, 1/3, 1/3), n = 1, delta = 3/4, loss = ((0, 1, 1), (1, 0, 1), (1, 1, 0))
  model prior = ((1, 0, 0), (0, 1, 0), (0, 0, 1))

-- The poster of Yang, Sun and Roy quotes McAllester's bound without `n >= 2`, which is plainly meant and
-- with which it is `mcallester_1999`. At `n = 1` the bound divides by zero, and so says nothing. It becomes false
-- only if the quotient is taken to be zero, as some proof assistants take it.
erratum mcallester_one_point "Yang, Sun and Roy 2019 poster, Theorem 1, if a quotient by zero is zero"
  let quotient(a, b) = if b = 0 then 0 else a / b
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + sqrt(quotient(KL(Q, P) + log(n / delta), 2 * (n - 1)))
  model D = (1/2, 1/2), P = 1, loss = (1, 0), n = 1, delta = 1/3
