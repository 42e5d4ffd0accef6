chapter "Two more relaxations"

use kl_bounds, catoni, gibbs_setting

-- The divergence between two coins is at least that between two Poisson laws of the same means. This
-- halves the last term of `tolstikhin_seldin`.

lemma kl_ge_poisson in none
  given kl_domain(q, p), t >= 0
  show p * (t + t^2 / 2) <= (1 + t + t^2 / 2) * (kl(q, p) + q * t)
proof
  let s = 1 / (1 + t + t^2 / 2)
  have -t <= log(s)                                                    by calculus
  have q * log(s) + (1 - s) * p <= kl(q, p)
    by kl, kl_part_tangent(a := q, b := p, s := s), kl_part_tangent(a := 1 - q, b := 1 - p, s := 1)
  have (1 - s) * p <= kl(q, p) + q * t
qed

lemma kl_le_poisson in none
  given kl_domain(q, p), kl(q, p) <= c
  show p <= q + sqrt(2 * q * c) + c
proof
  have c >= 0                                                          by kl_nonneg(q := q, p := p)
  case c = 0:
    conclude by pinsker_binary(q := q, p := p)
  case q = 0:
    have p <= kl(q, p)                                                 by kl, kl_part_tangent(a := 1 - q, b := 1 - p, s := 1)
  case otherwise:
    have exists t: t > 0 and q * t = sqrt(2 * q * c)
      have sqrt(2 * q * c) / q > 0 and q * (sqrt(2 * q * c) / q) = sqrt(2 * q * c)
    obtain t with t > 0, q * t = sqrt(2 * q * c)
    have c = q * t^2 / 2
    have p * (t + t^2 / 2) <= (1 + t + t^2 / 2) * (c + q * t)          by kl_ge_poisson(q := q, p := p, t := t)
    have p <= q * (1 + t + t^2 / 2)
qed

theorem pac_bayes_poisson "The Poisson relaxation of Maurer's bound"
  let c(Q) = (KL(Q, P) + log(2 * sqrt(n) / delta)) / n
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + sqrt(2 * empirical(S, Q) * c(Q)) + c(Q)
  by maurer, kl_le_poisson

-- Hoeffding's lemma turns `catoni_exact` into a bound on the difference of the two risks. As there,
-- `lambda` is fixed before the sample is drawn.

lemma catoni_le_hoeffding in none
  given C > 0, 0 <= p <= 1, p <= (1 - exp(-x)) / (1 - exp(-C))
  show C * p <= x + C^2 / 8
proof
  exp(-x) <= 1 - p + p * exp(-C)
    <= exp(p * -C + (-C)^2 / 8)                                        by hoeffding_coin(s := -C, p := p)
qed

theorem pac_bayes_hoeffding "The bound that is linear in the divergence"
  given lambda > 0
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + lambda / (8 * n) + (KL(Q, P) + log(1 / delta)) / lambda
proof
  on catoni_exact(C := lambda / n), fix Q:
    let x = lambda / n * empirical(S, Q) + (KL(Q, P) + log(1 / delta)) / n
    have 0 <= risk(Q) <= 1
    have lambda / n * risk(Q) <= x + (lambda / n)^2 / 8                by catoni_le_hoeffding(C := lambda / n, p := risk(Q), x := x)
qed
