theorem weak_law "The weak law of large numbers, with a rate"
  given D : dist Z, n : nat, n >= 1, f : Z -> [0, 1], eps > 0
  let m = E[z ~ D] f(z)
  let mean(S) = (sum[i = 1..n] f(S(i))) / n
  show Pr[S ~ D^n](|mean(S) - m| >= eps) <= 1 / (4 * n * eps^2)
proof
  Pr[S ~ D^n](|mean(S) - m| >= eps)
    <= (E[S ~ D^n] (mean(S) - m)^2) / eps^2
    = (E[z ~ D] (f(z) - m)^2) / (n * eps^2)
    <= m * (1 - m) / (n * eps^2)
    <= 1 / (4 * n * eps^2)
qed
