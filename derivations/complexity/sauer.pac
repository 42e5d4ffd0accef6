chapter "VC dimension"

use counting

-- A class is a set `G` of classifiers. The classifier `g` labels the input `x` positive if `f(g, x)`.
-- The class realises a pattern `sigma` on the inputs `S` if one of its members labels them so. The growth function
-- is the largest number of patterns realised on `n` inputs. Inputs are shattered if every pattern is realised on
-- them, which makes them distinct. The VC dimension is at most `h` if no more than `h` inputs are shattered.

define realises(G : H -> prop, f : (H, X) -> prop, n, S : sample X, sigma : sample prop) =
  exists g in G: agree(n, i -> f(g, S(i)), sigma)
define patterns(G : H -> prop, f : (H, X) -> prop, n, S : sample X) =
  count(n, sigma -> realises(G, f, n, S, sigma))
define growth(G : H -> prop, f : (H, X) -> prop, n) = sup[(S : sample X)] patterns(G, f, n, S)
define shatters(G : H -> prop, f : (H, X) -> prop, k, S : sample X) = for all sigma: realises(G, f, k, S, sigma)
define vc_at_most(G : H -> prop, f : (H, X) -> prop, h) = for all k in nat, S with shatters(G, f, k, S): k <= h

setting classifiers
  given G : H -> prop, f : (H, X) -> prop, n : nat, S : sample X
  let labels(g, S : sample X) = i -> f(g, S(i))
  let undecided(g) = G(g) and exists w in G:
    agree(n, labels(g, S), labels(w, S)) and f(w, S(n + 1)) != f(g, S(n + 1))

use classifiers

lemma patterns_le_growth
  show patterns(G, f, n, S) <= growth(G, f, n)
proof
  have for all T: patterns(G, f, n, T) <= 2^n                          by patterns, count_range
  conclude by growth
qed

lemma shatters_patterns "Shattered inputs have every pattern"
  given shatters(G, f, n, S)
  show patterns(G, f, n, S) = 2^n
proof
  have every: for all sigma: realises(G, f, n, S, sigma)               by shatters
  have Pr[sigma ~ coin(1/2)^n](realises(G, f, n, S, sigma)) = 1        by every
  conclude by patterns, count
qed

lemma thresholds_vc "An example: thresholds on the line have dimension at most 1" in none
  let above(t, x) = x >= t
  show vc_at_most(t -> true, above, 1)
proof
  have few: fix k in nat, S with shatters(t -> true, above, k, S):
    have lone: fix i in 1..k, j in 1..k with i != j:
      have realises(t -> true, above, k, S, l -> l = i)                by shatters
      obtain t with agree(k, l -> S(l) >= t, l -> l = i)               by realises
      have only: for all l in 1..k: S(l) >= t <=> l = i                by agree
      have S(i) > S(j)                                                 by only
    have k <= 1
      case k >= 2:
        S(1) > S(2) > S(1)                                             by lone
      case otherwise:
  conclude by vc_at_most, few
qed

section "The lemma of Sauer and Shelah"

-- Call a classifier undecided if another one agrees with it on the first `n` inputs and differs on the next. One
-- more input adds a pattern only for these. Whatever they shatter, the class shatters together with that input.

lemma realised_twice
  given sigma : sample prop
  let extends(b) = realises(G, f, n + 1, S, sigma[n + 1 := b])
  show 1[extends(true)] + 1[extends(false)] <=
    1[realises(G, f, n, S, sigma)] + 1[realises(undecided, f, n, S, sigma)]
proof
  have witness: fix b with extends(b):
    obtain g with G(g), agree(n + 1, labels(g, S), sigma[n + 1 := b])  by realises
    have agree(n, labels(g, S), sigma) and (f(g, S(n + 1)) <=> b)      by agree_last
    have exists g in G: agree(n, labels(g, S), sigma) and (f(g, S(n + 1)) <=> b)
  have once: fix b with extends(b):
    obtain g with G(g), agree(n, labels(g, S), sigma)                  by witness
    have realises(G, f, n, S, sigma)                                   by realises
  have twice: extends(true) and extends(false) => realises(undecided, f, n, S, sigma)
    suppose extends(true) and extends(false)
    obtain g with G(g), agree(n, labels(g, S), sigma), f(g, S(n + 1))  by witness(true)
    obtain w with G(w), agree(n, labels(w, S), sigma), not f(w, S(n + 1))  by witness(false)
    have agree(n, labels(g, S), labels(w, S))                          by agree_trans
    have undecided(g)
    conclude by realises
  conclude by once, twice, cases(extends(true), extends(false))
qed

lemma patterns_succ
  show patterns(G, f, n + 1, S) <= patterns(G, f, n, S) + patterns(undecided, f, n, S)
proof
  let chance(G, k) = Pr[sigma ~ coin(1/2)^k](realises(G, f, k, S, sigma))
  let hit(sigma, b) = 1[realises(G, f, n + 1, S, sigma[n + 1 := b])]
  chance(G, n + 1) = E[sigma ~ coin(1/2)^n] ((hit(sigma, true) + hit(sigma, false)) / 2)  by coins_succ
    <= (chance(G, n) + chance(undecided, n)) / 2                       by realised_twice
  conclude by patterns, count, pow_succ
qed

lemma shatters_one_more
  given k : nat, J : real -> real, (for all j in 1..k: J(j) in 1..n), shatters(undecided, f, k, j -> S(J(j)))
  let T = j -> S(J[k + 1 := n + 1](j))
  show shatters(G, f, k + 1, T)
proof
  have each: fix sigma:
    have realises(undecided, f, k, j -> S(J(j)), sigma)                by shatters
    obtain g with fits: undecided(g), agree(k, j -> f(g, S(J(j))), sigma)  by realises
    obtain w with same: G(w), agree(n, labels(g, S), labels(w, S)), f(w, S(n + 1)) != f(g, S(n + 1))
    have both: fix j in 1..k:
      have f(g, S(J(j))) <=> sigma(j)                                  by fits, agree
      have f(g, S(J(j))) <=> f(w, S(J(j)))                             by same, agree
      have (f(g, T(j)) <=> sigma(j)) and (f(w, T(j)) <=> sigma(j))
    have agree(k, labels(g, T), sigma) and agree(k, labels(w, T), sigma)  by both, agree
    have realises(G, f, k + 1, T, sigma)
      case f(g, S(n + 1)) <=> sigma(k + 1):
        have agree(k + 1, labels(g, T), sigma)                         by agree_succ
        conclude by realises
      case otherwise:
        have agree(k + 1, labels(w, T), sigma)                         by agree_succ
        conclude by realises
  conclude by shatters, each
qed

-- The usual sum of binomial coefficients is not needed, because its exponential bound obeys the same recursion.
-- The indices `J` pick `k` of the inputs.
lemma patterns_le_exp
  given h : real, s >= 0
  let picks(k, J, n) = for all j in 1..k: J(j) in 1..n
  let chosen(J) = j -> S(J(j))
  given few: for all k in nat, J with picks(k, J, n) and shatters(G, f, k, chosen(J)): k <= h
  show patterns(G, f, n, S) <= exp(s * h + n * exp(-s))
proof
  induction n, generalising G, h
  case 0:
    have patterns(G, f, 0, S) = 1[realises(G, f, 0, S, pad)]           by patterns, count_zero
    case realises(G, f, 0, S, pad):
      obtain g with G(g)                                               by realises
      have for all sigma: realises(G, f, 0, S, sigma)                  by realises, agree_zero
      have shatters(G, f, 0, S)                                        by shatters
      have 0 <= h                                                      by few
    case otherwise:
  case n + 1:
    have first: fix k in nat, J with picks(k, J, n) and shatters(G, f, k, chosen(J)):
      have picks(k, J, n + 1)
      have k <= h                                                      by few
    have second: fix k in nat, J with picks(k, J, n) and shatters(undecided, f, k, chosen(J)):
      have shatters(G, f, k + 1, chosen(J[k + 1 := n + 1]))            by shatters_one_more
      have picks(k + 1, J[k + 1 := n + 1], n + 1)
        fix j
        conclude by cases(j <= k)
      have k <= h - 1                                                  by few
    let bound = exp(s * h + n * exp(-s))
    patterns(G, f, n + 1, S) <= patterns(G, f, n, S) + patterns(undecided, f, n, S)  by patterns_succ
      <= bound + exp(s * (h - 1) + n * exp(-s))                        by hypothesis, first, second
      = bound * (1 + exp(-s))
      <= bound * exp(exp(-s))
      = exp(s * h + (n + 1) * exp(-s))
qed

theorem sauer "Sauer's lemma, in its polynomial form; Sauer 1972; Shelah 1972; Vapnik and Chervonenkis 1971"
  given h : nat, 1 <= h <= n, vc_at_most(G, f, h)
  show growth(G, f, n) <= (e * n / h)^h
proof
  let s = log(n / h)
  have few: for all k in nat, T with shatters(G, f, k, T): k <= h      by vc_at_most
  have each: fix T:
    have picked: fix k in nat, J with (for all j in 1..k: J(j) in 1..n) and shatters(G, f, k, j -> T(J(j))):
      have k <= h                                                      by few
    patterns(G, f, n, T) <= exp(s * h + n * exp(-s))                   by patterns_le_exp
      = exp(h * log(e * n / h))
      = (e * n / h)^h
  conclude by growth, each
qed
