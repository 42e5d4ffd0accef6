# Hoeffding's lemma is misquoted, and the best lambda is then put in wrongly.
theorem upper_tail
  given D : dist X, f : X -> [0, 1], t > 0
  let m = E[x ~ D] f(x)
  show Pr[x ~ D](f(x) - m >= t) <= exp(-8 * t^2)
proof
  let lambda = 4 * t
  Pr[x ~ D](f(x) - m >= t)
    <= exp(-lambda * t) * E[x ~ D] exp(lambda * (f(x) - m))
    <= exp(-lambda * t) * exp(lambda^2 / 16)
    = exp(-8 * t^2)
qed
