chapter "Markov's inequality"

use suprema

theorem markov_tail "Markov's inequality"
  given D : dist X, f : X -> real, a : real
  given a > 0, f integrable under D, a.s. x ~ D: f(x) >= 0
  show Pr[x ~ D](f(x) >= a) <= (E[x ~ D] f(x)) / a
proof
  a * Pr[x ~ D](f(x) >= a) <= E[x ~ D] f(x)                            by pointwise
qed

-- Bounds are stated the other way round: the confidence is chosen, and the threshold follows.
theorem markov "Markov's inequality, at a given confidence"
  given D : dist X, f : X -> real, m, delta : real
  given m > 0, delta > 0, E[x ~ D] f(x) <= m, a.s. x ~ D: f(x) >= 0
  show with probability 1 - delta over x ~ D: f(x) <= m / delta
proof
  1 - Pr[x ~ D](f(x) <= m / delta)
    <= Pr[x ~ D](f(x) >= m / delta)                                    by pointwise
    <= delta                                                           by markov_tail
  conclude by with_probability
qed
