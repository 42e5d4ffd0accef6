# Jensen's inequality is used the wrong way round, and a factor is lost.
theorem small_variance
  given D : dist X, f : X -> [0, 1]
  let m = E[x ~ D] f(x)
  show E[x ~ D] (f(x) - m)^2 <= 1 / 4
proof
  have E[x ~ D] (f(x) - m)^2 = E[x ~ D] f(x)^2 - m^2
  have E[x ~ D] f(x)^2 <= m^2
  have E[x ~ D] |f(x) - m| >= sqrt(E[x ~ D] (f(x) - m)^2) + 1 / 8
  have m * (1 - m) <= 1 / 8
qed
