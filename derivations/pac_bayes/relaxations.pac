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

theorem pac_bayes_hoeffding "The bound that is linear in the divergence"
  given lambda > 0
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + lambda / (8 * n) + (KL(Q, P) + log(1 / delta)) / lambda
proof
  let C = lambda / n
  on catoni_exact, fix Q:
    let x = C * empirical(S, Q) + (KL(Q, P) + log(1 / delta)) / n
    exp(-x) <= 1 - risk(Q) + risk(Q) * exp(-C)
      <= exp(risk(Q) * -C + (-C)^2 / 8)                                by hoeffding_coin
    have C * risk(Q) <= x + C^2 / 8
qed
