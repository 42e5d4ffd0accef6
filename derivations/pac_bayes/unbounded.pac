chapter "Unbounded losses"

use comparators, one_step

theorem pac_bayes_exponential "The PAC-Bayes inequality for any statistic whose exponential has a mean of at most 1"
  given L : dist X, P : dist H, W : (X, H) -> real, delta > 0
  given for all h: E[S ~ L] exp(W(S, h)) <= 1
  show with probability 1 - delta over S ~ L, for all Q with finite KL(Q, P) and W(S) integrable under Q:
    E[h ~ Q] W(S, h) <= KL(Q, P) + log(1 / delta)
proof
  have good: with probability 1 - delta over S ~ L: E[h ~ P] exp(W(S, h)) <= 1 / delta  by pac_bayes_moment
  on good, fix Q:
    E[h ~ Q] W(S, h) <= KL(Q, P) + log(E[h ~ P] exp(W(S, h)))          by change_of_measure
      <= KL(Q, P) + log(1 / delta)                                     by good
qed

lemma iid_exp_le_one
  given D : dist Z, n : nat, g : Z -> real, E[z ~ D] exp(g(z)) <= 1
  show E[S ~ D^n] exp(sum[i = 1..n] g(S(i))) <= 1
proof
  E[S ~ D^n] exp(sum[i = 1..n] g(S(i))) = (E[z ~ D] exp(g(z)))^n       by E_of_exp_sum, prod_const
    <= 1                                                               by pow_le_one
qed

setting any_loss
  given D : dist Z, P : dist H, loss : (H, Z) -> real, for all h: loss(h) integrable under D
  given n : nat, n >= 1, delta : real, 0 < delta, delta <= 1
  let R(h) = E[z ~ D] loss(h, z)
  let r(S, h) = (sum[i = 1..n] loss(h, S(i))) / n
  let risk(Q) = E[h ~ Q] R(h)
  let empirical(S, Q) = E[h ~ Q] r(S, h)

use any_loss

theorem pac_bayes_subgaussian "The bound for sub-Gaussian losses; Alquier, Ridgway and Chopin 2016"
  given lambda > 0, sigma : real
  given light: for all h, s >= 0: E[z ~ D] exp(s * (R(h) - loss(h, z))) <= exp(s^2 * sigma^2 / 2)
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P) and finite risk(Q) and finite empirical(S, Q):
    risk(Q) <= empirical(S, Q) + lambda * sigma^2 / (2 * n) + (KL(Q, P) + log(1 / delta)) / lambda
proof
  let s = lambda / n
  let g(h, z) = s * (R(h) - loss(h, z)) - s^2 * sigma^2 / 2
  let W(S, h) = lambda * (R(h) - r(S, h) - lambda * sigma^2 / (2 * n))
  have fix h:
    have small: E[z ~ D] exp(s * (R(h) - loss(h, z))) <= exp(s^2 * sigma^2 / 2)  by light(h, s)
    E[z ~ D] exp(g(h, z)) = exp(-s^2 * sigma^2 / 2) * E[z ~ D] exp(s * (R(h) - loss(h, z)))  by pointwise
      <= 1                                                             by small
    have same: for all S: W(S, h) = sum[i = 1..n] g(h, S(i))
    have E[S ~ D^n] exp(sum[i = 1..n] g(h, S(i))) <= 1                 by iid_exp_le_one
    have E[S ~ D^n] exp(W(S, h)) <= 1                                  by E_congr, same
  on pac_bayes_exponential(L := D^n, W := W), fix Q:
    lambda * (risk(Q) - empirical(S, Q) - lambda * sigma^2 / (2 * n)) = E[h ~ Q] W(S, h)  by linearity
      <= KL(Q, P) + log(1 / delta)
qed

section "The unexpected Bernstein inequality"

lemma fan_inequality "Fan, Grama and Liu 2015" in none
  given x >= -c, 0 < c < 1
  show x + (c + log(1 - c)) / c^2 * x^2 <= log(1 + x)
proof
  let k = (c + log(1 - c)) / c^2
  have k <= -1/2                                                       by calculus
  case x >= 0:
    have x - x^2 / 2 <= log(1 + x)                                     by calculus
  case x < 0:
    have k <= (-x + log(1 + x)) / x^2                                  by calculus
qed

lemma unexpected_factor in none
  given D : dist Z, f : Z -> real, f integrable under D, b > 0, gamma > 0, gamma * b < 1, for all z: f(z) <= b
  let c = (-gamma * b - log(1 - gamma * b)) / b^2
  let m = E[z ~ D] f(z)
  show E[z ~ D] exp(gamma * (m - f(z)) - c * f(z)^2) <= 1
proof
  have each: fix z:
    have gamma * f(z) <= gamma * b
    have -gamma * f(z) - c * f(z)^2 <= log(1 - gamma * f(z))           by fan_inequality
    have exp(gamma * (m - f(z)) - c * f(z)^2) <= exp(gamma * m) * (1 - gamma * f(z))
  E[z ~ D] exp(gamma * (m - f(z)) - c * f(z)^2) <= exp(gamma * m) * (1 - gamma * m)  by each
    <= 1
qed

-- The loss is bounded above only. The second moment is the sample's, which is what is unexpected.
theorem unexpected_bernstein "PAC-Bayes unexpected Bernstein; Mhammedi, Grünwald and Guedj 2019"
  given b > 0, gamma > 0, gamma * b < 1, for all h, z: loss(h, z) <= b
  let squares(S, Q) = E[h ~ Q] ((sum[i = 1..n] loss(h, S(i))^2) / n)
  show with probability 1 - delta over S ~ D^n,
    for all Q with finite KL(Q, P) and finite risk(Q) and finite empirical(S, Q) and finite squares(S, Q):
    risk(Q) <= empirical(S, Q) + (-gamma * b - log(1 - gamma * b)) / (gamma * b^2) * squares(S, Q)
      + (KL(Q, P) + log(1 / delta)) / (gamma * n)
proof
  let c = (-gamma * b - log(1 - gamma * b)) / b^2
  let g(h, z) = gamma * (R(h) - loss(h, z)) - c * loss(h, z)^2
  let W(S, h) = n * (gamma * (R(h) - r(S, h)) - c * ((sum[i = 1..n] loss(h, S(i))^2) / n))
  have fix h:
    have E[z ~ D] exp(g(h, z)) <= 1                                    by unexpected_factor
    have same: for all S: W(S, h) = sum[i = 1..n] g(h, S(i))
    have E[S ~ D^n] exp(sum[i = 1..n] g(h, S(i))) <= 1                 by iid_exp_le_one
    have E[S ~ D^n] exp(W(S, h)) <= 1                                  by E_congr, same
  on pac_bayes_exponential(L := D^n, W := W), fix Q:
    n * (gamma * (risk(Q) - empirical(S, Q)) - c * squares(S, Q)) = E[h ~ Q] W(S, h)  by linearity
      <= KL(Q, P) + log(1 / delta)
qed
