chapter "Symmetrization"

use signs, maximal, moments

section "The ghost sample"

-- A ghost sample `T` is a second, independent draw. `mix` takes each point from one sample or the other.

lemma swap "Exchanging points with a ghost sample keeps the law"
  given D : dist Z, n : nat, sigma : sample prop, F : (sample Z, sample Z) -> real, F bounded
  let mix(S : sample Z, T : sample Z) = i -> if sigma(i) then S(i) else T(i)
  show E[S ~ D^n] E[T ~ D^n] F(mix(S, T), mix(T, S)) = E[S ~ D^n] E[T ~ D^n] F(S, T)
proof
  induction n, generalising F
  case 0:
    have mix(pad, pad) = pad
    conclude by iid_zero
  case n + 1:
    let mixed(S, T) = F(mix(S, T), mix(T, S))
    let G(S, T) = E[z ~ D] E[w ~ D] F(S[n + 1 := z], T[n + 1 := w])
    let longer(S, T) = E[z ~ D] E[w ~ D] mixed(S[n + 1 := z], T[n + 1 := w])
    have last: for all S, T: longer(S, T) = G(mix(S, T), mix(T, S))
      fix S, T
      let K(z, w) = F(mix(S, T)[n + 1 := z], mix(T, S)[n + 1 := w])
      case sigma(n + 1):
        have for all z, w: mixed(S[n + 1 := z], T[n + 1 := w]) = K(z, w)
      case otherwise:
        have for all z, w: mixed(S[n + 1 := z], T[n + 1 := w]) = K(w, z)
        have E[z ~ D] E[w ~ D] K(w, z) = E[z ~ D] E[w ~ D] K(z, w)     by fubini
    E[S ~ D^(n + 1)] E[T ~ D^(n + 1)] mixed(S, T)
      = E[S ~ D^n] E[T ~ D^n] longer(S, T)                             by iid_pair_succ
      = E[S ~ D^n] E[T ~ D^n] G(mix(S, T), mix(T, S))                  by last
      = E[S ~ D^n] E[T ~ D^n] G(S, T)                                  by hypothesis
      = E[S ~ D^(n + 1)] E[T ~ D^(n + 1)] F(S, T)                      by iid_pair_succ
qed

lemma swap_random "The same, for random signs drawn last"
  given D : dist Z, n : nat, F : (sample Z, sample Z) -> real, F bounded
  let mix(sigma : sample prop, S : sample Z, T : sample Z) = i -> if sigma(i) then S(i) else T(i)
  show E[S ~ D^n] E[T ~ D^n] E[sigma ~ coin(1/2)^n] F(mix(sigma, S, T), mix(sigma, T, S))
    = E[S ~ D^n] E[T ~ D^n] F(S, T)
proof
  E[S ~ D^n] E[T ~ D^n] E[sigma ~ coin(1/2)^n] F(mix(sigma, S, T), mix(sigma, T, S))
    = E[S ~ D^n] E[sigma ~ coin(1/2)^n] E[T ~ D^n] F(mix(sigma, S, T), mix(sigma, T, S))  by fubini
    = E[sigma ~ coin(1/2)^n] E[S ~ D^n] E[T ~ D^n] F(mix(sigma, S, T), mix(sigma, T, S))  by fubini
    = E[S ~ D^n] E[T ~ D^n] F(S, T)                                    by swap
qed

-- A statistic of two samples often splits, once they are mixed, into a part for each sample, with opposite signs.
lemma swap_split "Symmetrization, for any statistic that splits"
  given D : dist Z, n : nat, F : (sample Z, sample Z) -> real, U : (sample Z, sample prop) -> real
  given F bounded, U bounded
  let mix(sigma : sample prop, S : sample Z, T : sample Z) = i -> if sigma(i) then S(i) else T(i)
  let flip(sigma : sample prop) = i -> if i in 1..n then not sigma(i) else sigma(i)
  given for all S, T, sigma: F(mix(sigma, S, T), mix(sigma, T, S)) <= U(T, sigma) + U(S, flip(sigma))
  show E[S ~ D^n] E[T ~ D^n] F(S, T) <= 2 * E[S ~ D^n] E[sigma ~ coin(1/2)^n] U(S, sigma)
proof
  let V(S) = E[sigma ~ coin(1/2)^n] U(S, sigma)
  let mixed(S, T) = E[sigma ~ coin(1/2)^n] F(mix(sigma, S, T), mix(sigma, T, S))
  have for all S, T: mixed(S, T) <= V(T) + V(S)
    fix S, T
    mixed(S, T) <= V(T) + E[sigma ~ coin(1/2)^n] U(S, flip(sigma))     by pointwise
      = V(T) + V(S)                                                    by coins_flip
  E[S ~ D^n] E[T ~ D^n] F(S, T) = E[S ~ D^n] E[T ~ D^n] mixed(S, T)    by swap_random
    <= 2 * E[S ~ D^n] V(S)                                             by E_pair_split
qed

section "Rademacher complexity"

-- A class is a non-empty set `G` of indices, each of which names a function `f(g)`. Its empirical Rademacher
-- complexity `rad(S)` measures how well it can follow random signs on the sample.

setting function_class
  given D : dist Z, G : H -> prop, f : (H, Z) -> real, n : nat, n >= 1
  given exists g: G(g) because "a supremum over an empty class has no value"
  let average(S, g) = (sum[i = 1..n] f(g, S(i))) / n
  let gap(S) = sup[g in G] (E[z ~ D] f(g, z) - average(S, g))
  let correlation(sigma, S, g) = (sum[i = 1..n] sgn(sigma(i)) * f(g, S(i))) / n
  let best(S, sigma) = sup[g in G] correlation(sigma, S, g)
  let rad(S) = E[sigma ~ coin(1/2)^n] best(S, sigma)
  let ghost(S, T) = sup[g in G] (average(T, g) - average(S, g))

use function_class

lemma ghost_sample "The true means may be replaced by those of a second sample"
  given S : sample Z, exists B: for all g in G, z: |f(g, z)| <= B
  show gap(S) <= E[T ~ D^n] ghost(S, T)
proof
  have unbiased: for all g in G: E[T ~ D^n] sum[i = 1..n] f(g, T(i)) = n * E[z ~ D] f(g, z)  by iid_mean
  gap(S) <= sup[g in G] E[T ~ D^n] (average(T, g) - average(S, g))     by unbiased
    <= E[T ~ D^n] ghost(S, T)                                          by sup_E
qed

lemma ghost_splits "Exchanging a pair of points reverses the sign of its term"
  given S, T : sample Z, sigma : sample prop, exists B: for all g in G, z: |f(g, z)| <= B
  let mix(S : sample Z, T : sample Z) = i -> if sigma(i) then S(i) else T(i)
  let flipped = i -> if i in 1..n then not sigma(i) else sigma(i)
  show ghost(mix(S, T), mix(T, S)) <= best(T, sigma) + best(S, flipped)
proof
  let change(g) = average(mix(T, S), g) - average(mix(S, T), g)
  have for all g in G: change(g) <= correlation(sigma, T, g) + correlation(flipped, S, g)  by pointwise
  conclude by sup_subadditive
qed

theorem symmetrization "Symmetrization, for a bounded class; Giné and Zinn 1984; Yang, Sun and Roy 2019 poster, (4)"
  given exists B: for all g in G, z: |f(g, z)| <= B
  show E[S ~ D^n] gap(S) <= 2 * E[S ~ D^n] rad(S)
proof
  E[S ~ D^n] gap(S) <= E[S ~ D^n] E[T ~ D^n] ghost(S, T)               by ghost_sample
    <= 2 * E[S ~ D^n] rad(S)                                           by swap_split, ghost_splits
qed
