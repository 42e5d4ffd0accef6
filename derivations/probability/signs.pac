chapter "Random signs"

use foundations, elementary

-- Signs are drawn as propositions, `sigma` from `coin(1/2)^n`, and `sgn` reads them as numbers.

define sgn(b : prop) = if b then 1 else -1

lemma sgn_value [fact]
  given b : prop
  show (b => sgn(b) = 1) and (not b => sgn(b) = -1) by sgn

lemma bound_sgn [rule]
  given b : prop
  show |sgn(b)| <= 1

setting coins
  given n : nat, F : sample prop -> real

use coins

lemma coins_integrable [rule]
  show F integrable under coin(1/2)^n
proof
  induction n, generalising F
  case 0:
    have coin(1/2)^0 = point(pad)                                      by iid_rec
    have F integrable under point(pad)                                 by E_point
  case n + 1:
    conclude by iid_succ_integrable
qed

lemma coins_mono
  given G : sample prop -> real, for all sigma: F(sigma) <= G(sigma)
  show E[sigma ~ coin(1/2)^n] F(sigma) <= E[sigma ~ coin(1/2)^n] G(sigma) by pointwise

lemma coins_succ "The last sign takes each value half of the time"
  show E[sigma ~ coin(1/2)^(n + 1)] F(sigma) =
    E[sigma ~ coin(1/2)^n] ((F(sigma[n + 1 := true]) + F(sigma[n + 1 := false])) / 2)
proof
  E[sigma ~ coin(1/2)^(n + 1)] F(sigma) = E[sigma ~ coin(1/2)^n] E[b ~ coin(1/2)] F(sigma[n + 1 := b])  by iid_succ
    = E[sigma ~ coin(1/2)^n] ((F(sigma[n + 1 := true]) + F(sigma[n + 1 := false])) / 2)  by E_coin
qed

lemma coins_flip "Reversing every sign keeps the law"
  show E[sigma ~ coin(1/2)^n] F(i -> if i in 1..n then not sigma(i) else sigma(i)) = E[sigma ~ coin(1/2)^n] F(sigma)
proof
  let flip(k, sigma : sample prop) = i -> if i in 1..k then not sigma(i) else sigma(i)
  induction n, generalising F
  case 0:
    have for all sigma: flip(0, sigma) = sigma
  case n + 1:
    let G(sigma) = (F(sigma[n + 1 := true]) + F(sigma[n + 1 := false])) / 2
    let flipped(sigma) = F(flip(n + 1, sigma))
    have last: for all sigma: (flipped(sigma[n + 1 := true]) + flipped(sigma[n + 1 := false])) / 2 = G(flip(n, sigma))
      fix sigma
      have flip(n + 1, sigma[n + 1 := true]) = flip(n, sigma)[n + 1 := false]
      have flip(n + 1, sigma[n + 1 := false]) = flip(n, sigma)[n + 1 := true]
    E[sigma ~ coin(1/2)^(n + 1)] flipped(sigma)
      = E[sigma ~ coin(1/2)^n] ((flipped(sigma[n + 1 := true]) + flipped(sigma[n + 1 := false])) / 2)  by coins_succ
      = E[sigma ~ coin(1/2)^n] G(flip(n, sigma))                       by last
      = E[sigma ~ coin(1/2)^n] G(sigma)                                by hypothesis
      = E[sigma ~ coin(1/2)^(n + 1)] F(sigma)                          by coins_succ
qed

section "Signed sums"

setting signed_terms
  given n : nat, a : real -> real

use signed_terms

lemma signs_last
  given sigma : sample prop, b : prop
  show sum[i = 1..n + 1] sgn(sigma[n + 1 := b](i)) * a(i) = sum[i = 1..n] sgn(sigma(i)) * a(i) + sgn(b) * a(n + 1)
  by sum_succ

lemma signs_mean "A signed sum is centred"
  show E[sigma ~ coin(1/2)^n] sum[i = 1..n] sgn(sigma(i)) * a(i) = 0
proof
  have each: for all i in 1..n: E[sigma ~ coin(1/2)^n] (sgn(sigma(i)) * a(i)) = 0
    fix i
    E[sigma ~ coin(1/2)^n] sgn(sigma(i)) = E[b ~ coin(1/2)] sgn(b)     by iid_coordinate
      = 0                                                              by E_coin
  E[sigma ~ coin(1/2)^n] sum[i = 1..n] sgn(sigma(i)) * a(i)
    = sum[i = 1..n] E[sigma ~ coin(1/2)^n] (sgn(sigma(i)) * a(i))      by E_sum
    = 0                                                                by each
qed

lemma signs_variance
  show E[sigma ~ coin(1/2)^n] (sum[i = 1..n] sgn(sigma(i)) * a(i))^2 = sum[i = 1..n] a(i)^2
proof
  let X(k, sigma) = sum[i = 1..k] sgn(sigma(i)) * a(i)
  induction n
  case 0:
    conclude by sum_empty, iid_zero
  case n + 1:
    E[sigma ~ coin(1/2)^(n + 1)] X(n + 1, sigma)^2
      = E[sigma ~ coin(1/2)^n] ((X(n + 1, sigma[n + 1 := true])^2 + X(n + 1, sigma[n + 1 := false])^2) / 2)
        by coins_succ
      = E[sigma ~ coin(1/2)^n] (X(n, sigma)^2 + a(n + 1)^2)            by signs_last
      = sum[i = 1..n + 1] a(i)^2                                       by hypothesis, sum_succ
qed

lemma signs_mgf_cosh
  show E[sigma ~ coin(1/2)^n] exp(sum[i = 1..n] sgn(sigma(i)) * a(i)) = prod[i = 1..n] cosh(a(i))
proof
  let X(k, sigma) = sum[i = 1..k] sgn(sigma(i)) * a(i)
  induction n
  case 0:
    conclude by sum_empty, prod_empty, iid_zero
  case n + 1:
    E[sigma ~ coin(1/2)^(n + 1)] exp(X(n + 1, sigma))
      = E[sigma ~ coin(1/2)^n] ((exp(X(n + 1, sigma[n + 1 := true])) + exp(X(n + 1, sigma[n + 1 := false]))) / 2)
        by coins_succ
      = E[sigma ~ coin(1/2)^n] ((exp(X(n, sigma) + a(n + 1)) + exp(X(n, sigma) - a(n + 1))) / 2)  by signs_last
      = (E[sigma ~ coin(1/2)^n] exp(X(n, sigma))) * cosh(a(n + 1))     by pointwise
      = prod[i = 1..n + 1] cosh(a(i))                                  by hypothesis, prod_succ
qed

theorem signs_mgf "A signed sum is sub-Gaussian"
  show E[sigma ~ coin(1/2)^n] exp(sum[i = 1..n] sgn(sigma(i)) * a(i)) <= exp((sum[i = 1..n] a(i)^2) / 2)
proof
  E[sigma ~ coin(1/2)^n] exp(sum[i = 1..n] sgn(sigma(i)) * a(i))
    = prod[i = 1..n] cosh(a(i))                                        by signs_mgf_cosh
    <= prod[i = 1..n] exp(a(i)^2 / 2)                                  by prod_mono, cosh_le_exp
    = exp(sum[i = 1..n] a(i)^2 / 2)                                    by exp_sum
    = exp((sum[i = 1..n] a(i)^2) / 2)
qed

lemma signs_tail "Hoeffding's inequality for a signed sum"
  given t >= 0, v > 0, sum[i = 1..n] a(i)^2 <= v
  show Pr[sigma ~ coin(1/2)^n](sum[i = 1..n] sgn(sigma(i)) * a(i) >= t) <= exp(-t^2 / (2 * v))
proof
  let s = t / v
  have small: sum[i = 1..n] (s * a(i))^2 <= s^2 * v
  Pr[sigma ~ coin(1/2)^n](sum[i = 1..n] sgn(sigma(i)) * a(i) >= t)
    <= Pr[sigma ~ coin(1/2)^n](sum[i = 1..n] sgn(sigma(i)) * (s * a(i)) >= s * t)  by pointwise
    <= exp(-(s * t)) * E[sigma ~ coin(1/2)^n] exp(sum[i = 1..n] sgn(sigma(i)) * (s * a(i)))  by chernoff
    <= exp(-(s * t)) * exp(s^2 * v / 2)                                by signs_mgf, small
    = exp(-(s * t) + s^2 * v / 2)
    = exp(-t^2 / (2 * v))
qed
