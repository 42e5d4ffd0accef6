chapter "Convexity"

use suprema

-- Jensen's inequality in the plane is the axiom `jensen`. A function of one variable is convex if it
-- is so as a function of the plane that ignores the second coordinate.

theorem jensen_line "Jensen's inequality for a function of one variable"
  given D : dist X, f : X -> real, phi : real -> real, C : real -> prop, phi convex on C
  given (a.s. x ~ D: C(f(x))), f integrable under D, finite E[x ~ D] phi(f(x))
  show phi(E[x ~ D] f(x)) <= E[x ~ D] phi(f(x))                        by jensen

lemma jensen_square "The square of a mean is at most the mean of the square"
  given D : dist X, f : X -> real, finite E[x ~ D] f(x)^2
  let m = E[x ~ D] f(x)
  show m^2 <= E[x ~ D] f(x)^2
proof
  0 <= E[x ~ D] (f(x) - m)^2
    = E[x ~ D] f(x)^2 - m^2                                            by linearity
qed

lemma log_chord "The logarithm lies above its chords"
  given a > 0, c > 0, t in [0, 1]
  show t * log(a) + (1 - t) * log(c) <= log(t * a + (1 - t) * c)
proof
  let m = t * a + (1 - t) * c
  have log(a) - log(m) <= a / m - 1                                    by log_tangent
  have log(c) - log(m) <= c / m - 1                                    by log_tangent
  t * (log(a) - log(m)) + (1 - t) * (log(c) - log(m)) <= t * (a / m - 1) + (1 - t) * (c / m - 1)
    = 0
qed

lemma log_concave
  show (x -> -log(x)) convex on (x -> x > 0)
proof
  fix a, b, c, d, t
  conclude by log_chord
qed

theorem jensen_log "Jensen's inequality for the logarithm"
  given D : dist X, f : X -> real
  given (a.s. x ~ D: f(x) > 0), f integrable under D, finite E[x ~ D] log(f(x))
  show E[x ~ D] log(f(x)) <= log(E[x ~ D] f(x))
proof
  -log(E[x ~ D] f(x)) <= E[x ~ D] (-log(f(x)))                         by jensen, log_concave
qed

-- A convex function on the square lies below its largest corner. Reflection in the centre turns that
-- into a bound from below.
lemma convex_bounded "A convex function on the square is bounded"
  given mu : (real, real) -> real, mu convex on [0, 1] x [0, 1]
  show exists B: for all q in [0, 1], p in [0, 1]: |mu(q, p)| <= B
proof
  have chord: for all a in [0, 1], b in [0, 1], c in [0, 1], d in [0, 1], t in [0, 1]:
    mu(t * a + (1 - t) * c, t * b + (1 - t) * d) <= t * mu(a, b) + (1 - t) * mu(c, d)  by convex
  let M = |mu(0, 0)| + |mu(0, 1)| + |mu(1, 0)| + |mu(1, 1)|
  have above: for all q in [0, 1], p in [0, 1]: mu(q, p) <= M
    fix q, p
    have mu(q, 0) <= M                                                 by chord(1, 0, 0, 0, q)
    have mu(q, 1) <= M                                                 by chord(1, 1, 0, 1, q)
    conclude by chord(q, 1, q, 0, p)
  have for all q in [0, 1], p in [0, 1]: |mu(q, p)| <= M + 2 * |mu(1/2, 1/2)|
    fix q, p
    conclude by above(q, p), above(1 - q, 1 - p), chord(q, p, 1 - q, 1 - p, 1/2)
qed
