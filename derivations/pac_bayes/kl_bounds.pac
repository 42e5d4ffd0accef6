chapter "The kl bound and its relaxations"

use kl_moments, comparators, pinsker, gibbs_setting, kl_inversions

section "The kl bound"

-- The comparator `kl` is infinite on two edges of the square, so `germain` does not apply to it and
-- `germain_on` does. The true risks need not lie strictly between 0 and 1: each bound says, as a part
-- of its event, that the divergence on its left is finite.

theorem seeger "Langford and Seeger 2001; Seeger 2002"
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    kl(empirical(S, Q), risk(Q)) <= (KL(Q, P) + log((n + 1) / delta)) / n
proof
  have moment: for all h: E[S ~ D^n] exp(n * kl(r(S, h), R(h))) <= n + 1  by kl_moment
  have for all q, p with kl_domain(q, p): kl(q, p) >= 0                by kl_nonneg
  conclude by germain_on, kl_convex, moment
qed

theorem maurer "Maurer 2004"
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    kl(empirical(S, Q), risk(Q)) <= (KL(Q, P) + log(2 * sqrt(n) / delta)) / n
proof
  have moment: for all h: E[S ~ D^n] exp(n * kl(r(S, h), R(h))) <= 2 * sqrt(n)  by maurer_moment
  have for all q, p with kl_domain(q, p): kl(q, p) >= 0                by kl_nonneg
  conclude by germain_on, kl_convex, moment
qed

section "Square-root bounds"

-- Pinsker's inequality trades the divergence for a squared difference.

theorem mcallester_maurer "McAllester's bound with Maurer's constant"
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + sqrt((KL(Q, P) + log(2 * sqrt(n) / delta)) / (2 * n))
  by maurer, kl_le_root

theorem seeger_sqrt "The square-root form of Seeger's bound; Shi 2012"
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + sqrt((KL(Q, P) + log((n + 1) / delta)) / n)
proof
  on seeger, fix Q:
    (empirical(S, Q) - risk(Q))^2 <= kl(empirical(S, Q), risk(Q))      by pinsker_binary
      <= (KL(Q, P) + log((n + 1) / delta)) / n
qed

-- The comparator `2 * (q - p)^2` is finite on the whole square, so here Germain's theorem applies as it stands.
theorem mcallester_2003 "McAllester 2003"
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + sqrt((KL(Q, P) + log(1 / delta) + log(n) + 2) / (2 * n - 1))
proof
  let mu(q, p) = 2 * (q - p)^2
  have moment: fix h:
    E[S ~ D^n] exp(n * mu(r(S, h), R(h))) <= E[S ~ D^n] exp(n * kl(r(S, h), R(h)))  by pinsker_binary
      <= n + 1                                                         by kl_moment
  have log(n + 1) <= log(n) + 2                                        by calculus
  on germain_square(M := n + 1), fix Q:
    have log((n + 1) / delta) <= log(1 / delta) + log(n) + 2
    have (empirical(S, Q) - risk(Q))^2 <= (KL(Q, P) + log(1 / delta) + log(n) + 2) / (2 * n - 1)
qed

theorem mcallester_1999 "McAllester's bound, as on the Yang, Sun and Roy 2019 poster, Theorem 1"
  given n >= 2 because "with one point the bound divides by zero"
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + sqrt((KL(Q, P) + log(n / delta)) / (2 * (n - 1)))
proof
  have (n - 1) * log(2 * sqrt(n)) <= n * log(n)                        by calculus
  have larger: fix K >= 0:
    let a = K - log(delta)
    have a >= 0
    (K + log(2 * sqrt(n) / delta)) / (2 * n) = (a + log(2 * sqrt(n))) / (2 * n)
      <= (a + log(n)) / (2 * (n - 1))
      = (K + log(n / delta)) / (2 * (n - 1))
    have sqrt((K + log(2 * sqrt(n) / delta)) / (2 * n)) <= sqrt((K + log(n / delta)) / (2 * (n - 1)))
  on mcallester_maurer, fix Q:
    conclude by larger, KL_nonneg
qed

section "Bounds that are fast when the empirical risk is small"

-- Each of these relaxes `maurer` by `pinsker_refined`, on the same event. That is why `lambda` in
-- `thiemann` may be chosen after the sample is seen, at no cost.

theorem thiemann "PAC-Bayes-λ; Thiemann, Igel, Wintenberger and Seldin 2017, Theorem 3"
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    for all lambda in (0, 2): risk(Q) <= empirical(S, Q) / (1 - lambda / 2)
      + (KL(Q, P) + log(2 * sqrt(n) / delta)) / (n * lambda * (1 - lambda / 2))
proof
  on maurer, fix Q, lambda:
    conclude by kl_le_linear
qed

theorem tolstikhin_seldin "A relaxation of Maurer's bound; Tolstikhin and Seldin 2013"
  let c(Q) = (KL(Q, P) + log(2 * sqrt(n) / delta)) / n
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + sqrt(2 * empirical(S, Q) * c(Q)) + 2 * c(Q)
  by maurer, kl_le_sqrt

theorem pac_bayes_quadratic "Rivasplata, Tankasali and Szepesvári 2019"
  let c(Q) = (KL(Q, P) + log(2 * sqrt(n) / delta)) / n
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= (sqrt(empirical(S, Q) + c(Q) / 2) + sqrt(c(Q) / 2))^2
  by maurer, kl_le_quadratic

section "A choice among countably many priors"

-- The priors are fixed before the sample is drawn, and the choice among them may follow it. The
-- prior numbered `j` gets the share `1 / (j * (j + 1))` of `delta`.

lemma maurer_union "Maurer's bound for a sequence of priors"
  given prior : real -> dist H
  show with probability 1 - delta over S ~ D^n, for all j in nat with j >= 1: for all Q with finite KL(Q, prior(j)):
    kl(empirical(S, Q), risk(Q)) <= (KL(Q, prior(j)) + log(2 * sqrt(n) / (delta / (j * (j + 1))))) / n
proof
  have each: fix j in nat with j >= 1:
    have with probability 1 - delta / (j * (j + 1)) over S ~ D^n, for all Q with finite KL(Q, prior(j)):
      kl(empirical(S, Q), risk(Q)) <= (KL(Q, prior(j)) + log(2 * sqrt(n) / (delta / (j * (j + 1))))) / n  by maurer
  conclude by union_telescoping, each
qed

theorem dziugaite_roy "A sequence of priors, for at least 8 points; Dziugaite and Roy 2017"
  given prior : real -> dist H
  given n >= 8 because "the proof compares the constant with Maurer's, which is the larger for the smallest samples"
  show with probability 1 - delta over S ~ D^n, for all j in nat with j >= 1: for all Q with finite KL(Q, prior(j)):
    kl(empirical(S, Q), risk(Q)) <= (KL(Q, prior(j)) + 2 * log(j) + log(pi^2 * n / (6 * delta))) / (n - 1)
proof
  have smaller: fix j >= 1:
    log(2 * sqrt(n) / (delta / (j * (j + 1)))) <= 2 * log(j) + log(pi^2 * n / (6 * delta))  by calculus
  on maurer_union, fix j, Q:
    let cost = KL(Q, prior(j)) + 2 * log(j) + log(pi^2 * n / (6 * delta))
    have kl(empirical(S, Q), risk(Q)) >= 0                             by kl_nonneg
    have kl(empirical(S, Q), risk(Q)) <= cost / n                      by smaller
qed
