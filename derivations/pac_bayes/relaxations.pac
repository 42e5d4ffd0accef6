chapter "Two more relaxations"

use kl_bounds, catoni, gibbs_setting, kl_inversions

-- The divergence between two coins is at least that between two Poisson laws of the same means. This
-- halves the last term of `tolstikhin_seldin`.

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
    <= exp(p * -C + (-C)^2 / 8)                                        by hoeffding_coin
qed

theorem pac_bayes_hoeffding "The bound that is linear in the divergence"
  given lambda > 0
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + lambda / (8 * n) + (KL(Q, P) + log(1 / delta)) / lambda
proof
  on catoni_exact(C := lambda / n), fix Q:
    let x = lambda / n * empirical(S, Q) + (KL(Q, P) + log(1 / delta)) / n
    have 0 <= risk(Q) <= 1
    have lambda / n * risk(Q) <= x + (lambda / n)^2 / 8                by catoni_le_hoeffding
qed
