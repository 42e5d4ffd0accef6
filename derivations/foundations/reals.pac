chapter "Real numbers"

section "The exponential, the logarithm and the square root"

lemma exp_nonneg
  given x : real
  show exp(x) >= 0 by exponential(x := x / 2, y := x / 2)

lemma exp_zero
  show exp(0) = 1 by exponential

lemma exp_pos
  given x : real
  show exp(x) > 0 by exponential(y := -x), exp_zero, exp_nonneg

lemma exp_mono
  given x, y : real
  show (x < y => exp(x) < exp(y)) and (x = y => exp(x) = exp(y)) and (y < x => exp(y) < exp(x))
  by exponential(x := y - x, y := x), exponential(x := x - y)

lemma exp_add
  given x + y = z
  show exp(z) = exp(x) * exp(y) by exponential

lemma exp_tangent
  given x : real
  show 1 + x <= exp(x) and (x != 0 => 1 + x < exp(x))
  by exponential(x := x / 2, y := x / 2)

lemma log_exp
  given x : real
  show log(exp(x)) = x by logarithm

lemma log_mono
  given x > 0, y > 0
  show (x < y => log(x) < log(y)) and (x = y => log(x) = log(y)) and (y < x => log(y) < log(x))
  by logarithm

lemma log_one
  show log(1) = 0 by log_exp

lemma log_mul
  given x > 0, y > 0, x * y = z
  show log(z) = log(x) + log(y) by logarithm, exp_add(x := log(x), y := log(y), z := log(x) + log(y))

lemma log_tangent
  given x > 0
  show log(x) <= x - 1 and (x != 1 => log(x) < x - 1) by logarithm

section "Integers"

lemma int_add
  given a, b : int
  show int(a + b) by int_ring(a := a, b := a), int_ring(a := a - a, b := b), int_ring(a := a, b := a - a - b)

lemma int_mul
  given a, b : int
  show int(a * b) by int_ring

lemma int_one
  show int(1) and int(0) and int(-1) by int_ring(a := 1, b := 1), int_ring(a := 0, b := 1)

lemma int_gap
  given a, b : int
  show a <= b or b + 1 <= a by int_ring, int_discrete(a := a - b)

lemma floor_spec [fact]
  given x : real
  show int(floor(x)) and floor(x) <= x < floor(x) + 1
proof
  obtain k with int(k), k <= x < k + 1                                 by archimedes
  have top: for all j in int with j <= x: j <= k
  have k <= sup[j in int with j <= x] j                                by sup_upper, top
  have sup[j in int with j <= x] j <= k                                by sup_least, top
  have floor(x) = k                                                    by floor
qed
