chapter "The PAC-Bayes setting"

-- A sample `S` of `n` points is drawn independently from `D`. A hypothesis `h` has the true risk `R(h)`
-- and the empirical risk `r(S, h)`. The prior `P` is fixed before the sample is drawn; a posterior
-- `Q` may depend on it. The spaces `Z` of examples and `H` of hypotheses are arbitrary.

setting gibbs_setting
  given D : dist Z, P : dist H, loss : (H, Z) -> [0, 1]
  given n : nat, n >= 1, delta : real, 0 < delta, delta <= 1
  let R(h) = E[z ~ D] loss(h, z)
  let r(S, h) = (sum[i = 1..n] loss(h, S(i))) / n
  let risk(Q) = E[h ~ Q] R(h)
  let empirical(S, Q) = E[h ~ Q] r(S, h)

notation loss = "\ell"
notation risk = "R"
notation empirical = "r"
