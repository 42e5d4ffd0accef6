theorem realisable "A finite class is learnable in the realisable case"
  given D : dist Z, n, k : nat, k >= 1, wrong : (nat, Z) -> prop, eps > 0
  given for all j in 1..k: Pr[z ~ D](wrong(j, z)) >= eps
  show Pr[S ~ D^n](exists j in 1..k: for all i in 1..n: not wrong(j, S(i))) <= k * exp(-eps * n)
proof
  Pr[S ~ D^n](exists j in 1..k: for all i in 1..n: not wrong(j, S(i)))
    <= sum[j = 1..k] Pr[S ~ D^n](for all i in 1..n: not wrong(j, S(i)))
    = sum[j = 1..k] (1 - Pr[z ~ D](wrong(j, z)))^n
    <= sum[j = 1..k] exp(-eps * n)
    = k * exp(-eps * n)
qed
