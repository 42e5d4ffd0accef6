chapter "Inequalities for the prover"

use sums

section "Powers"

lemma pow_of_zero
  given x = 0, k : nat
  show pow(x, k) = (if k = 0 then 1 else 0) by pow_zero, pow_succ
