chapter "Images of laws, and random signs"

use normal_forms

section "Images"

-- `map(P, g)` is the law of `g(x)` for a draw `x` from `P`.

setting image
  given P : dist X, g : X -> Y, f : Y -> real

use image

lemma map_integrable
  show f integrable under map(P, g) <=> finite E[x ~ P] f(g(x))
proof
  have law: map(P, g) = join(P, P, (x, y) -> g(x))                     by map
  have f integrable under map(P, g) => finite E[x ~ P] f(g(x))
    suppose f integrable under map(P, g)
    have f integrable under join(P, P, (x, y) -> g(x))                 by law
    conclude by dominated
  have finite E[x ~ P] f(g(x)) => f integrable under map(P, g)
    suppose finite E[x ~ P] f(g(x))
    have finite E[x ~ P] E[y ~ P] |f(g(x))|                            by dominated
    have f integrable under join(P, P, (x, y) -> g(x))                 by join_integrable
    conclude by law
qed

lemma map_E "Change of variables"
  given f integrable under map(P, g) or finite E[x ~ P] f(g(x))
  show E[y ~ map(P, g)] f(y) = E[x ~ P] f(g(x))
proof
  have law: map(P, g) = join(P, P, (x, y) -> g(x))                     by map
  have f integrable under map(P, g) <=> finite E[x ~ P] f(g(x))        by map_integrable
  E[y ~ map(P, g)] f(y) = E[y ~ join(P, P, (x, y) -> g(x))] f(y)       by law
    = E[x ~ P] E[y ~ P] f(g(x))                                        by E_join
    = E[x ~ P] f(g(x))
qed

lemma integrable_under_map [rule]
  given finite E[x ~ P] f(g(x))
  show f integrable under map(P, g) by map_integrable

lemma E_of_map [normal]
  given f integrable under map(P, g)
  show E[y ~ map(P, g)] f(y) = E[x ~ P] f(g(x)) by map_E

section "Laws on two points"

lemma integrable_coin [rule] in none
  given 0 <= p <= 1, f : prop -> real
  show f integrable under coin(p) by E_coin

lemma iid_always_integrable in none
  given D : dist Z, n : nat, F : sample Z -> real, for all f: f integrable under D
  show F integrable under D^n
proof
  induction n, generalising F
  case 0:
    have D^0 = point(pad)                                              by iid_rec
    have F integrable under point(pad)                                 by E_point
  case n + 1:
    conclude by iid_succ_integrable
qed

lemma tosses_integrable [rule] in none
  given n : nat, 0 <= p <= 1, g : prop -> Z, F : sample Z -> real
  show F integrable under map(coin(p), g)^n
proof
  conclude by iid_always_integrable
qed

setting sign_law
  given U : dist real, a.s. s ~ U: s = -1 or s = 1

lemma sign_integrable [rule] in sign_law
  given f : real -> real
  show f integrable under U by integrable_bounded(B := |f(1)| + |f(-1)|)

lemma signs_integrable [rule] in sign_law
  given n : nat, F : sample real -> real
  show F integrable under U^n
proof
  conclude by iid_always_integrable
qed

lemma E_of_sign [normal] in sign_law
  given f : real -> real, E[s ~ U] s = 0
  show E[s ~ U] f(s) = (f(1) + f(-1)) / 2
proof
  E[s ~ U] f(s) = E[s ~ U] ((f(1) + f(-1)) / 2 + (f(1) - f(-1)) / 2 * s)  by pointwise
    = (f(1) + f(-1)) / 2
qed
