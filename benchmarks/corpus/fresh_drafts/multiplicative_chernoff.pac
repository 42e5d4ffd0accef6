theorem multiplicative_chernoff "The upper tail of a count"
  given D : dist Z, n : nat, f : Z -> [0, 1], d > 0
  let mu = n * E[z ~ D] f(z)
  show Pr[S ~ D^n](sum[i = 1..n] f(S(i)) >= (1 + d) * mu) <= exp(mu * (d - (1 + d) * log(1 + d)))
proof
  let s = log(1 + d)
  have s > 0
  E[z ~ D] exp(s * f(z)) <= 1 + (exp(s) - 1) * E[z ~ D] f(z)
    <= exp(d * E[z ~ D] f(z))
  Pr[S ~ D^n](sum[i = 1..n] f(S(i)) >= (1 + d) * mu)
    <= exp(-s * (1 + d) * mu) * E[S ~ D^n] exp(s * sum[i = 1..n] f(S(i)))
    = exp(-s * (1 + d) * mu) * (E[z ~ D] exp(s * f(z)))^n
    <= exp(-s * (1 + d) * mu) * exp(d * mu)
    = exp(mu * (d - (1 + d) * log(1 + d)))
qed
