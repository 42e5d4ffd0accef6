chapter "Errata to the Rademacher and margin bounds"

use signs

-- Shi 2012 does not define the complexity, and the bound is false with the common factor `1 / n`. Take the class of
-- all sets, and in it the set of the points that the sample missed. The correct statement is `rademacher_bound`.
erratum shi_rademacher_unit_factor "Shi 2012, the Rademacher bound with the factor 1 / n" in none
  given D : dist Z, n : nat, n >= 1, 0 < delta <= 1
  let Rad = E[S ~ D^n] E[sigma ~ coin(1/2)^n] sup[(g : Z -> prop)] (sum[i = 1..n] sgn(sigma(i)) * 1[g(S(i))]) / n
  let missed(S : sample Z, z : Z) = for all i in 1..n: S(i) != z
  show with probability 1 - delta over S ~ D^n:
    Pr[z ~ D](missed(S, z)) <= (sum[j = 1..n] 1[missed(S, S(j))]) / n + Rad + sqrt(log(2 / delta) / (2 * n))
  model n = 2, delta = 99/100, D = (1/22, 1/22, 1/22, 1/22, 1/22, 1/22, 1/22, 1/22, 1/22, 1/22, 1/22,
    1/22, 1/22, 1/22, 1/22, 1/22, 1/22, 1/22, 1/22, 1/22, 1/22, 1/22)

-- Shi 2012 counts an error whenever the label differs from the score itself. A score of 2 for the label 1 is then
-- always an error, though it has the full margin. One feature and one `w`, fixed in advance, are enough.
-- The correct statement is `rademacher_margin`.
erratum shi_margin_without_sign "Shi 2012, the margin bound without the sign" in none
  given D : dist Z, phi : Z -> real, y : Z -> {-1, 1}, w^2 <= 1, n : nat, n >= 1, gamma > 0, 0 < delta <= 1
  let xi(z) = max(0, gamma - y(z) * w * phi(z))
  show with probability 1 - delta over S ~ D^n: Pr[z ~ D](y(z) != w * phi(z)) <=
    (sum[i = 1..n] xi(S(i))) / (n * gamma) + 4 * sqrt(sum[i = 1..n] phi(S(i))^2) / (n * gamma) +
    3 * sqrt(log(2 / delta) / (2 * n))
  model D = 1, phi = 2, y = 1, w = 1, gamma = 2, delta = 1/2, n = 43

-- The lecture says that the margin bound is the tighter. That depends on the data. Take one feature, so that the class
-- has VC dimension 1. It has the sign of the label, so the weight 1 makes no error. On half of the sample its size is
-- 1, and on the other half 1/100. A wide margin then leaves slack, and a narrow one makes the trace count for more.

setting two_scales
  given 0 < delta <= 1
  let n = 10000
  let slack(w, gamma) = n / 2 * (max(0, gamma - w) + max(0, gamma - w / 100))
  let trace = n / 2 * (1 + 1 / 100^2)
  let by_margin(w, gamma) =
    slack(w, gamma) / (n * gamma) + 4 * sqrt(trace) / (n * gamma) + 3 * sqrt(log(2 / delta) / (2 * n))
  let by_vc = 2 * sqrt(2 * (log(2 * e * n) + log(2 / delta)) / n)

lemma shi_best_margin "No weight and no margin give a smaller margin bound than 1 and 1" in two_scales
  given w^2 <= 1, gamma > 0
  show by_margin(1, 1) <= by_margin(w, gamma)
proof
  have gamma * (slack(1, 1) + 4 * sqrt(trace)) <= slack(w, gamma) + 4 * sqrt(trace)
qed

erratum shi_margin_beats_vc "Shi 2012, that the margin bound is tighter than the VC bound, at its best margin" in two_scales
  show by_margin(1, 1) <= by_vc
  model delta = 1/20
