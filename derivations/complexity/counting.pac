chapter "Counting"

use signs

-- A pattern is a sequence of propositions, read at `1..n`. There are `2^n` of them, and fair coins give each the same
-- probability. So a probability counts them, and counting needs no axiom of its own.

define agree(n, p : sample prop, q : sample prop) = for all i in 1..n: p(i) <=> q(i)
define count(n, A : sample prop -> prop) = pow(2, n) * Pr[sigma ~ coin(1/2)^n](A(sigma))

setting counted
  given n : nat, A : sample prop -> prop, p, q : sample prop

use counted

section "Equal patterns"

lemma agree_zero
  show agree(0, p, q) by agree

lemma agree_trans
  given r : sample prop, agree(n, p, r), agree(n, q, r)
  show agree(n, p, q) by agree

lemma agree_succ
  show agree(n + 1, p, q) <=> agree(n, p, q) and (p(n + 1) <=> q(n + 1))
proof
  have agree(n + 1, p, q) => agree(n, p, q) and (p(n + 1) <=> q(n + 1))  by agree
  have agree(n, p, q) and (p(n + 1) <=> q(n + 1)) => agree(n + 1, p, q)
    suppose agree(n, p, q) and (p(n + 1) <=> q(n + 1))
    have for all i in 1..n: p(i) <=> q(i)                              by agree
    have for all i in 1..n + 1: p(i) <=> q(i)
      fix i
      conclude by cases(i <= n)
    conclude by agree
qed

lemma agree_last
  given b : prop
  show agree(n + 1, p, q[n + 1 := b]) <=> agree(n, p, q) and (p(n + 1) <=> b)
proof
  have agree(n, p, q[n + 1 := b]) <=> agree(n, p, q)                   by agree
  conclude by agree_succ
qed

section "The number of patterns"

-- The next two lemmas determine `count`, and show that it is the number of patterns with the property `A`.

lemma count_zero "There is one empty pattern"
  show count(0, A) = 1[A(pad)] by count, iid_zero, pow_zero

lemma count_succ "Patterns are counted by their last entry"
  show count(n + 1, A) =
    count(n, sigma -> A(sigma[n + 1 := true])) + count(n, sigma -> A(sigma[n + 1 := false]))
proof
  let hit(sigma, b) = 1[A(sigma[n + 1 := b])]
  Pr[sigma ~ coin(1/2)^(n + 1)](A(sigma))
    = E[sigma ~ coin(1/2)^n] ((hit(sigma, true) + hit(sigma, false)) / 2)  by coins_succ
    = (E[sigma ~ coin(1/2)^n] hit(sigma, true) + E[sigma ~ coin(1/2)^n] hit(sigma, false)) / 2  by linearity
  conclude by count, pow_succ
qed

lemma count_range
  show 0 <= count(n, A) <= 2^n by count

lemma count_single "Each pattern counts once"
  show count(n, sigma -> agree(n, p, sigma)) = 1
proof
  let chance(k) = Pr[sigma ~ coin(1/2)^k](agree(k, p, sigma))
  have 2^n * chance(n) = 1
    induction n
    case 0:
      conclude by agree_zero, iid_zero, pow_zero
    case n + 1:
      let hit(sigma, b) = 1[agree(n + 1, p, sigma[n + 1 := b])]
      have once: fix sigma:
        have agree(n + 1, p, sigma[n + 1 := true]) <=> agree(n, p, sigma) and p(n + 1)  by agree_last
        have agree(n + 1, p, sigma[n + 1 := false]) <=> agree(n, p, sigma) and not p(n + 1)  by agree_last
        have hit(sigma, true) + hit(sigma, false) = 1[agree(n, p, sigma)]
      chance(n + 1) = E[sigma ~ coin(1/2)^n] ((hit(sigma, true) + hit(sigma, false)) / 2)  by coins_succ
        = chance(n) / 2                                                by once
      conclude by hypothesis, pow_succ
  conclude by count
qed

lemma term_le_total "A sum over patterns is at least each of its terms"
  given F : sample prop -> real, c : real
  given (for all sigma: F(sigma) >= 0), for all sigma with agree(n, p, sigma): c <= F(sigma)
  show c <= 2^n * E[sigma ~ coin(1/2)^n] F(sigma)
proof
  have each: fix sigma:
    have c * 1[agree(n, p, sigma)] <= F(sigma)                         by cases(agree(n, p, sigma))
  have c * Pr[sigma ~ coin(1/2)^n](agree(n, p, sigma)) <= E[sigma ~ coin(1/2)^n] F(sigma)  by each
  have 2^n * Pr[sigma ~ coin(1/2)^n](agree(n, p, sigma)) = 1           by count_single, count
qed
