theorem excess_risk "The expected excess risk of empirical risk minimisation"
  given D : dist Z, n : nat, n >= 1, G : H -> prop, l : (H, Z) -> [0, 1], A : sample Z -> H, b : H, G(b)
  let R(h) = E[z ~ D] l(h, z)
  let r(S, h) = (sum[i = 1..n] l(h, S(i))) / n
  given for all S: G(A(S)) and r(S, A(S)) <= r(S, b)
  show E[S ~ D^n] R(A(S)) - R(b) <= E[S ~ D^n] sup[h in G] (R(h) - r(S, h))
proof
  have E[S ~ D^n] r(S, b) = R(b)
  E[S ~ D^n] R(A(S)) - R(b)
    = E[S ~ D^n] (R(A(S)) - r(S, A(S))) + E[S ~ D^n] (r(S, A(S)) - r(S, b))
    <= E[S ~ D^n] (R(A(S)) - r(S, A(S)))
    <= E[S ~ D^n] sup[h in G] (R(h) - r(S, h))
qed
