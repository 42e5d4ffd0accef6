chapter "The Cauchy-Schwarz inequality"

use normal_forms

-- Each is stated for three functions with `v^2 = u * w`, since that is how a goal has them.

lemma quadratic_form
  given u >= 0, w >= 0, v^2 = u * w, t : real
  show 0 <= u + 2 * t * v + t^2 * w

lemma E_cauchy_schwarz "The Cauchy-Schwarz inequality, for means"
  given D : dist X, u, v, w : X -> real, u integrable under D, v integrable under D, w integrable under D
  given a.s. x ~ D: u(x) >= 0 and w(x) >= 0 and v(x)^2 = u(x) * w(x)
  show (E[x ~ D] v(x))^2 <= (E[x ~ D] u(x)) * E[x ~ D] w(x)
proof
  let a = E[x ~ D] u(x)
  let b = E[x ~ D] v(x)
  let c = E[x ~ D] w(x)
  have each: fix t:
    0 <= E[x ~ D] (u(x) + 2 * t * v(x) + t^2 * w(x))                   by quadratic_form
      = a + 2 * t * b + t^2 * c
  conclude by quadratic_nonneg
qed

lemma sum_cauchy_schwarz "The Cauchy-Schwarz inequality, for sums"
  given n : nat, u, v, w : real -> real, for all i in 1..n: u(i) >= 0 and w(i) >= 0 and v(i)^2 = u(i) * w(i)
  show (sum[i = 1..n] v(i))^2 <= (sum[i = 1..n] u(i)) * sum[i = 1..n] w(i)
proof
  have each: for all t: 0 <= (sum[i = 1..n] u(i)) + 2 * t * (sum[i = 1..n] v(i)) + t^2 * sum[i = 1..n] w(i)  by quadratic_form
  conclude by each
qed

section "Norms"

-- `norm(u)` is `sqrt(sum[i = 1..n] u(i)^2)`, and `inner(u, v)` is `sum[i = 1..n] (u(i) * v(i))`.

setting three_vectors
  given n : nat, u, v, w : real -> real
  let size(f : real -> real) = sqrt(sum[i = 1..n] f(i)^2)

use three_vectors

lemma inner_le_norms "The Cauchy-Schwarz inequality, for vectors"
  given for all i in 1..n: w(i) = u(i) * v(i)
  show |sum[i = 1..n] w(i)| <= size(u) * size(v)
proof
  have (sum[i = 1..n] w(i))^2 <= (sum[i = 1..n] u(i)^2) * sum[i = 1..n] v(i)^2  by sum_cauchy_schwarz
qed

lemma norm_triangle "The triangle inequality"
  given a, b : real, for all i in 1..n: w(i) = a * u(i) + b * v(i)
  show size(w) <= |a| * size(u) + |b| * size(v)
proof
  let c = sum[i = 1..n] (u(i) * v(i))
  have |c| <= size(u) * size(v)                                        by inner_le_norms
  have a * b * c <= |a| * |b| * |c| <= |a| * |b| * (size(u) * size(v))
  sum[i = 1..n] w(i)^2 = sum[i = 1..n] (a^2 * u(i)^2 + 2 * a * b * (u(i) * v(i)) + b^2 * v(i)^2)  by pointwise
    = a^2 * size(u)^2 + 2 * (a * b * c) + b^2 * size(v)^2
    <= a^2 * size(u)^2 + 2 * (|a| * |b| * (size(u) * size(v))) + b^2 * size(v)^2
    = (|a| * size(u) + |b| * size(v))^2
  conclude by sqrt_le
qed
