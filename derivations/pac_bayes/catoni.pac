chapter "Catoni's bound"

use comparators, gibbs_setting

-- The parameter `C` is fixed before the sample is drawn. To tune it on the sample, take a union
-- bound over a grid, as `catoni_grid` does.

lemma catoni_convex in none
  given C : real, 0 < a < 1
  show ((q, p) -> -C * q - log(1 - a * p)) convex on [0, 1] x [0, 1]
proof
  fix q_1, p_1, q_2, p_2, t
  have t * log(1 - a * p_1) + (1 - t) * log(1 - a * p_2) <= log(t * (1 - a * p_1) + (1 - t) * (1 - a * p_2))
    by log_chord
qed

theorem catoni_exact "Catoni 2007, Theorem 1.2.6, for an i.i.d. sample"
  given C > 0
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= (1 - exp(-C * empirical(S, Q) - (KL(Q, P) + log(1 / delta)) / n)) / (1 - exp(-C))
proof
  let a = 1 - exp(-C)
  let mu(q, p) = -C * q - log(1 - a * p)
  have moment: fix h:
    have one: E[z ~ D] exp(-C * loss(h, z) - log(1 - a * R(h)))
      = (E[z ~ D] exp(-C * loss(h, z))) / (1 - a * R(h))               by pointwise
      <= 1                                                             by mgf_le_coin
    E[S ~ D^n] exp(n * mu(r(S, h), R(h)))
      = (E[z ~ D] exp(-C * loss(h, z) - log(1 - a * R(h))))^n          by risk_mgf
      <= 1                                                             by pow_le_one, one
  have convexity: mu convex on [0, 1] x [0, 1]                         by catoni_convex
  on germain_square(M := 1), fix Q:
    have 0 < 1 - a * risk(Q)
    have exp(-C * empirical(S, Q) - (KL(Q, P) + log(1 / delta)) / n) <= 1 - a * risk(Q)
qed

theorem catoni "Catoni's fast rate; Yang, Sun and Roy 2019 poster, Theorem 2"
  given C > 0
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= (C * empirical(S, Q) + (KL(Q, P) + log(1 / delta)) / n) / (1 - exp(-C))
proof
  on catoni_exact, fix Q:
    have (1 - exp(-C)) * risk(Q) <= 1 - exp(-C * empirical(S, Q) - (KL(Q, P) + log(1 / delta)) / n)
      <= C * empirical(S, Q) + (KL(Q, P) + log(1 / delta)) / n         by exp_tangent
qed

theorem catoni_grid "Catoni's bound, for the best of k values of C"
  given k : nat, k >= 1, C : real -> real, for all j in 1..k: C(j) > 0
  show with probability 1 - delta over S ~ D^n, for all j in 1..k, Q with finite KL(Q, P):
    risk(Q) <= (C(j) * empirical(S, Q) + (KL(Q, P) + log(k / delta)) / n) / (1 - exp(-C(j)))
proof
  have each: for all j in 1..k: with probability 1 - delta / k over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= (C(j) * empirical(S, Q) + (KL(Q, P) + log(k / delta)) / n) / (1 - exp(-C(j)))
    fix j
    conclude by catoni(C := C(j), delta := delta / k)
  conclude by union_uniform, each
qed
