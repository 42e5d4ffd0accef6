chapter "The margin of an average of voters"

use densities, kl_bounds, moments

section "Margins"

-- A margin `m(z)` is positive where the example `z` is classified rightly. A margin of zero is counted as an
-- error, so the bounds hold for every way of breaking ties. `margin_error(S, m)` is the share of the sample
-- whose margin is at most `gamma`, which is fixed before the sample is drawn.

setting margins
  given D : dist Z, n : nat, n >= 1, 0 < delta <= 1, gamma > 0
  let margin_error(S : sample Z, m) = (sum[i = 1..n] 1[m(S(i)) <= gamma]) / n
  let radius(K) = sqrt((K + log(2 * sqrt(n) / delta)) / (2 * n))

notation margin_error = "\mathrm{err}_{\gamma}"

use margins

-- One constant absorbs the smaller terms, since `log(n) >= log(2)`.
lemma radius_rate
  given n >= 2, K >= 0, C >= 1, 0 <= A <= 2 * C^2 * K
  show 2 / sqrt(n) + radius(A) <= (2.41 + C) * sqrt((K + log(n) + log(1 / delta)) / n)
proof
  let u = K + log(n) + log(1 / delta)
  have 0.69 <= log(2) <= log(n)
  have log(2 * sqrt(n) / delta) = log(2) + log(n) / 2 + log(1 / delta)
  have 2 / sqrt(n) <= 2.41 * sqrt(u / n)
    have (2 / sqrt(n))^2 <= (2.41 * sqrt(u / n))^2
  have radius(A) <= C * sqrt(u / n)
    have A + log(2 * sqrt(n) / delta) <= 2 * C^2 * u
    have radius(A)^2 <= (C * sqrt(u / n))^2
qed

lemma margin_error_one
  given S : sample Z, m : Z -> real, for all i in 1..n: m(S(i)) <= gamma
  show margin_error(S, m) = 1
proof
  have sum[i = 1..n] 1[m(S(i)) <= gamma] = sum[i = 1..n] 1             by pointwise
qed

section "From random scores to margins"

-- Suppose that a random score `V` is within `gamma / 2` of the margin, except with probability `epsilon` on each
-- side. The loss "the score is at most `gamma / 2`" then lies between the error and the margin error, up to
-- `epsilon`. McAllester's bound for that loss is a margin bound.

setting random_score in margins
  given V : (H, Z) -> real, epsilon : real
  let near(Q, m, z) = Pr[h ~ Q](V(h, z) - m(z) >= gamma / 2) <= epsilon and
    Pr[h ~ Q](m(z) - V(h, z) >= gamma / 2) <= epsilon

lemma sandwich_risk in random_score
  given Q : dist H, m : Z -> real, a.s. z ~ D: near(Q, m, z)
  show Pr[z ~ D](m(z) <= 0) <= E[h ~ Q] Pr[z ~ D](2 * V(h, z) <= gamma) + epsilon
proof
  have each: a.s. z ~ D: 1[m(z) <= 0] <= Pr[h ~ Q](2 * V(h, z) <= gamma) + epsilon
    fix z ~ D
    have 1[m(z) <= 0] <= Pr[h ~ Q](2 * V(h, z) <= gamma) + Pr[h ~ Q](V(h, z) - m(z) >= gamma / 2)  by pointwise
  Pr[z ~ D](m(z) <= 0) <= E[z ~ D] Pr[h ~ Q](2 * V(h, z) <= gamma) + epsilon  by each
    = E[h ~ Q] Pr[z ~ D](2 * V(h, z) <= gamma) + epsilon               by fubini
qed

lemma sandwich_empirical in random_score
  given Q : dist H, m : Z -> real, S : sample Z
  given close: for all i in 1..n: near(Q, m, S(i))
  show E[h ~ Q] margin_error(S, z -> 2 * V(h, z)) <= margin_error(S, m) + epsilon
proof
  have each: for all i in 1..n: Pr[h ~ Q](2 * V(h, S(i)) <= gamma) <= 1[m(S(i)) <= gamma] + epsilon
    fix i
    have Pr[h ~ Q](2 * V(h, S(i)) <= gamma) <=
      1[m(S(i)) <= gamma] + Pr[h ~ Q](m(S(i)) - V(h, S(i)) >= gamma / 2)  by pointwise
    conclude by close(i)
  E[h ~ Q] sum[i = 1..n] 1[2 * V(h, S(i)) <= gamma] = sum[i = 1..n] Pr[h ~ Q](2 * V(h, S(i)) <= gamma)  by E_sum
    <= sum[i = 1..n] 1[m(S(i)) <= gamma] + n * epsilon                 by each
qed

theorem margin_sandwich "A margin bound for any family of random scores" in random_score
  given P : dist H, Q : W -> dist H, m : (W, Z) -> real, a.s. z ~ D: for all w: near(Q(w), m(w), z)
  show with probability 1 - delta over S ~ D^n, for all w with finite KL(Q(w), P):
    Pr[z ~ D](m(w, z) <= 0) <= margin_error(S, m(w)) + 2 * epsilon + radius(KL(Q(w), P))
proof
  have close: a.s. S ~ D^n: for all i in 1..n: for all w: near(Q(w), m(w), S(i))  by iid_all
  on mcallester_maurer(loss := (h, z) -> 1[2 * V(h, z) <= gamma]), close, fix w:
    Pr[z ~ D](m(w, z) <= 0) <= E[h ~ Q(w)] Pr[z ~ D](2 * V(h, z) <= gamma) + epsilon
      by sandwich_risk
    have E[h ~ Q(w)] margin_error(S, z -> 2 * V(h, z)) <= margin_error(S, m(w)) + epsilon
      by sandwich_empirical
qed

section "The average classifier"

-- Each voter `h` answers `g(h, z)`, and the label is `y(z)`. The average classifier goes by the sign of the mean
-- answer under `Q`. Its random score comes from a committee of `N` voters, drawn independently from `Q`.

setting averaged_voters in margins
  given P : dist H, g : (H, Z) -> [-1, 1], y : Z -> {-1, 1}
  let margin(Q, z) = y(z) * E[h ~ Q] g(h, z)

use averaged_voters

theorem average_classifier_committee "The bound for a committee of any size"
  given N : nat, N >= 1
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    Pr[z ~ D](margin(Q, z) <= 0) <= margin_error(S, margin(Q)) + 2 * exp(-N * gamma^2 / 8)
      + sqrt((N * KL(Q, P) + log(2 * sqrt(n) / delta)) / (2 * n))
proof
  let V(T, z) = y(z) * (sum[j = 1..N] g(T(j), z)) / N
  let power(Q : dist H) = Q^N
  let epsilon = exp(-N * gamma^2 / 8)
  have above: for all (Q : dist H), z: Pr[T ~ Q^N](V(T, z) - margin(Q, z) >= gamma / 2) <= epsilon
    fix Q, z
    conclude by hoeffding_signed
  have under: for all (Q : dist H), z: Pr[T ~ Q^N](margin(Q, z) - V(T, z) >= gamma / 2) <= epsilon
    fix Q, z
    conclude by hoeffding_signed(f := h -> g(h, z), s := -y(z))
  on margin_sandwich(P := P^N, Q := power, m := margin), fix Q:
    have KL(Q^N, P^N) = N * KL(Q, P)                                   by iid_KL
    have radius(KL(Q^N, P^N)) = radius(N * KL(Q, P))
qed

theorem average_classifier "The margin bound for the average classifier; Shi 2012, with explicit constants"
  let N = ceil(4 * log(n) / gamma^2)
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    Pr[z ~ D](margin(Q, z) <= 0) <= margin_error(S, margin(Q)) + 2 / sqrt(n)
      + sqrt((N * KL(Q, P) + log(2 * sqrt(n) / delta)) / (2 * n))
proof
  have size: int(N) and N >= 4 * log(n) / gamma^2                      by ceil
  case n = 1:
    have N >= 0 and log(2 * sqrt(n) / delta) >= 0 and sqrt(n) = 1
    have sure: a.s. S ~ D^n: true
    on sure, fix Q:
      have Pr[z ~ D](margin(Q, z) <= 0) <= 1 and margin_error(S, margin(Q)) >= 0
  case n > 1:
    have exp(-N * gamma^2 / 8) <= exp(-log(n) / 2) = 1 / sqrt(n)
    on average_classifier_committee, fix Q:
      have 2 * exp(-N * gamma^2 / 8) <= 2 / sqrt(n)
qed

lemma committee_size in none
  given n >= 2, 0 < gamma <= 1
  show 0 <= ceil(4 * log(n) / gamma^2) <= 5.5 * log(n) / gamma^2
proof
  have 0.69 <= log(2) <= log(n) <= log(n) / gamma^2
  have 4 * log(n) / gamma^2 <= ceil(4 * log(n) / gamma^2) <= 4 * log(n) / gamma^2 + 1  by ceil
qed

theorem average_classifier_rate "The same in the form of Shi 2012, with the constant 4.1"
  given n >= 2 because "at n = 1 the logarithms of n vanish, and no constant is large enough for every delta"
  let K(Q) = KL(Q, P) * log(n) / gamma^2
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    Pr[z ~ D](margin(Q, z) <= 0) <= margin_error(S, margin(Q)) + 4.1 * sqrt((K(Q) + log(n) + log(1 / delta)) / n)
proof
  let N = ceil(4 * log(n) / gamma^2)
  have log(n) >= 0 and log(1 / delta) >= 0
  on average_classifier, fix Q:
    have K(Q) >= 0
    have sqrt((K(Q) + log(n) + log(1 / delta)) / n) >= 0
    case gamma <= 1:
      have 0 <= N <= 5.5 * log(n) / gamma^2                            by committee_size
      have 2 / sqrt(n) + radius(N * KL(Q, P)) <= (2.41 + 1.69) * sqrt((K(Q) + log(n) + log(1 / delta)) / n)
        by radius_rate
    case gamma > 1:
      have for all z: margin(Q, z) <= 1                                by pointwise
      have margin_error(S, margin(Q)) = 1  by margin_error_one
      have Pr[z ~ D](margin(Q, z) <= 0) <= 1
qed
