theorem transport "Means under two laws differ by at most the root of their divergence"
  given P, Q : dist H, f : H -> [0, 1], finite KL(Q, P)
  let m = E[h ~ P] f(h)
  show E[h ~ Q] f(h) - m <= sqrt(KL(Q, P) / 2)
proof
  have each: fix t > 0:
    t * (E[h ~ Q] f(h) - m) = E[h ~ Q] (t * (f(h) - m))
      <= KL(Q, P) + log(E[h ~ P] exp(t * (f(h) - m)))
      <= KL(Q, P) + t^2 / 8
qed
