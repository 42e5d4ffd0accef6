theorem maximal "The mean of the largest of k sub-Gaussian variables"
  given D : dist X, k : nat, k >= 2, f : (nat, X) -> [-9, 9], v > 0
  given for all i in 1..k, s > 0: E[x ~ D] exp(s * f(i, x)) <= exp(s^2 * v / 2)
  let M = E[x ~ D] sup[i in 1..k] f(i, x)
  show M <= sqrt(2 * v * log(k))
proof
  have each: fix s > 0:
    exp(s * M)
      <= E[x ~ D] exp(s * sup[i in 1..k] f(i, x))
      <= E[x ~ D] sum[i = 1..k] exp(s * f(i, x))
      = sum[i = 1..k] E[x ~ D] exp(s * f(i, x))
      <= k * exp(s^2 * v / 2)
    have M <= log(k) / s + s * v / 2
qed
