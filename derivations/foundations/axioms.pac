chapter "Definitions and axioms"

-- Everything in the library follows from the statements of this chapter. They are read as they
-- stand: a term outside its domain has some value, and no axiom says which.

section "Numbers"

define abs(x) = if x >= 0 then x else -x
define min(x, y) = if x <= y then x else y
define max(x, y) = if x <= y then y else x
define cosh(x) = (exp(x) + exp(-x)) / 2
define sinh(x) = (exp(x) - exp(-x)) / 2
define tanh(x) = (exp(x) - exp(-x)) / (exp(x) + exp(-x))
  defined when true
define floor(x) = sup[k in int with k <= x] k
  defined when true
define ceil(x) = -floor(-x)

-- A power by an integer is a product. Any other power needs a positive base, or a base of zero
-- and a positive exponent.
define pow(x, k) = if k >= 0 then prod[i = 1..k] x else 1 / (prod[i = 1..-k] x)
  defined when int(k) and (k >= 0 or x != 0)
define rpow(x, y) = if x > 0 then exp(y * log(x)) else 0
  defined when x > 0 or x = 0 and y > 0

-- The divergence between two coins is finite on a convex set: the open strip and two corners.
define kl_domain(q, p) = 0 <= q <= 1 and 0 < p < 1 or q = 0 and p = 0 or q = 1 and p = 1
define kl(q, p) = (if q = 0 then 0 else q * log(q / p)) + (if q = 1 then 0 else (1 - q) * log((1 - q) / (1 - p)))
  defined when kl_domain(q, p)

-- The ends of the set of coins that lie within `c` of the coin `q`. It holds `q`, and lies in `[0, 1]`.
define kl_upper(q, c) = sup[p with kl_domain(q, p) and kl(q, p) <= c] p
  defined when 0 <= q <= 1 and c >= 0
define kl_lower(q, c) = inf[p with kl_domain(q, p) and kl(q, p) <= c] p
  defined when 0 <= q <= 1 and c >= 0

define binom(n, k) = prod[i = 1..k] ((n - i + 1) / i)
  defined when nat(k)
define binomial_cdf(n, k, p) = sum[j = 0..k] (binom(n, j) * pow(p, j) * pow(1 - p, n - j))


notation kl_upper = "\mathrm{kl}^{-1,+}"
notation kl_lower = "\mathrm{kl}^{-1,-}"
notation binom = "\binom{#1}{#2}"

axiom int_ring "The integers contain 1, and are closed under differences and products"
  given a, b : real
  show int(1) and (int(a) and int(b) => int(a - b) and int(a * b))

axiom int_discrete "No integer lies between 0 and 1"
  given a : int, a > 0
  show a >= 1

axiom archimedes "Every number has an integer part"
  given x : real
  show exists k in int: k <= x < k + 1

axiom nat_induction "Induction"
  given A : real -> prop
  given A(0), for all k in nat: A(k) => A(k + 1)
  show for all k in nat: A(k)

axiom sum_rec "Finite sums"
  given f : real -> real, n : real
  show sum[i = 1..0] f(i) = 0 and (nat(n) => sum[i = 1..n + 1] f(i) = sum[i = 1..n] f(i) + f(n + 1))

axiom prod_rec "Finite products"
  given f : real -> real, n : real
  show prod[i = 1..0] f(i) = 1 and (nat(n) => prod[i = 1..n + 1] f(i) = (prod[i = 1..n] f(i)) * f(n + 1))

axiom sup_upper "A supremum is an upper bound"
  given A : X -> prop, f : X -> real, b : real, x : X
  given (for all y in A: f(y) <= b), A(x)
  show f(x) <= sup[y in A] f(y)

axiom sup_least "A supremum is the least upper bound"
  given A : X -> prop, f : X -> real, b : real
  given (for all y in A: f(y) <= b), exists y: A(y)
  show sup[y in A] f(y) <= b

axiom inverse "Division"
  given x != 0
  show x * (1 / x) = 1

axiom exponential "The exponential"
  given x, y : real
  show exp(x + y) = exp(x) * exp(y) and 1 + x <= exp(x)

axiom logarithm "The logarithm"
  given x > 0
  show exp(log(x)) = x

axiom square_root "The square root"
  given x >= 0
  show sqrt(x) >= 0 and sqrt(x)^2 = x

section "Expectation"

define convex_set(C) = for all a, b, c, d with C(a, b) and C(c, d):
  for all t in [0, 1]: C(t * a + (1 - t) * c, t * b + (1 - t) * d)
define convex(mu, C) = convex_set(C) and for all a, b, c, d with C(a, b) and C(c, d):
  for all t in [0, 1]: mu(t * a + (1 - t) * c, t * b + (1 - t) * d) <= t * mu(a, b) + (1 - t) * mu(c, d)

axiom E_const "Constants"
  given D : dist X, c : real
  show (x -> c) integrable under D and E[x ~ D] c = c

axiom E_linear "Linearity"
  given D : dist X, f, g : X -> real, a : real
  given f integrable under D, g integrable under D
  show (x -> a * f(x) + g(x)) integrable under D
    and E[x ~ D] (a * f(x) + g(x)) = a * E[x ~ D] f(x) + E[x ~ D] g(x)

axiom E_mono "Monotonicity"
  given D : dist X, f, g : X -> real
  given f integrable under D, g integrable under D, a.s. x ~ D: f(x) <= g(x)
  show E[x ~ D] f(x) <= E[x ~ D] g(x)

-- The next axiom is where measurability is taken for granted.
axiom dominated "Domination"
  given D : dist X, f, g : X -> real
  given g integrable under D, a.s. x ~ D: |f(x)| <= |g(x)|
  show f integrable under D

axiom monotone_convergence "Monotone convergence"
  given D : dist X, f : (real, X) -> real, g : X -> real, b : real
  given for all k in nat, x: 0 <= f(k, x) <= f(k + 1, x)
  given for all k in nat: f(k) integrable under D and E[x ~ D] f(k, x) <= b
  given for all x: g(x) >= 0
  given for all x, y with y < g(x): exists k in nat: y < f(k, x)
  show g integrable under D and E[x ~ D] g(x) <= b

axiom jensen "Jensen's inequality in the plane"
  given D : dist X, u, v : X -> real, C : (real, real) -> prop, mu : (real, real) -> real
  given mu convex on C, u integrable under D, v integrable under D, a.s. x ~ D: C(u(x), v(x))
  show C(E[x ~ D] u(x), E[x ~ D] v(x))
    and ((x -> mu(u(x), v(x))) integrable under D
      => mu(E[x ~ D] u(x), E[x ~ D] v(x)) <= E[x ~ D] mu(u(x), v(x)))

section "Distributions"

-- `bind(P, K)` is the law of `y`, for `x` drawn from `P` and then `y` from `K(x)`. Independent draws are a case of
-- that: `join(P, Q, g)` stands for `bind(P, x -> bind(Q, y -> point(g(x, y))))`.
define map(P : dist X, g : X -> Y) = join(P, P, (x, y) -> g(x))
define density(Q : dist X, P : dist X, rho) = (for all x: rho(x) >= 0) and for all f:
  (f integrable under Q <=> (x -> rho(x) * f(x)) integrable under P)
  and (f integrable under Q => E[x ~ Q] f(x) = E[x ~ P] (rho(x) * f(x)))
  defined when true
define finite_kl(Q : dist X, P : dist X) = exists rho: density(Q, P, rho) and (x -> log(rho(x))) integrable under Q
  defined when true

axiom E_point "A point mass"
  given a : X, f : X -> real
  show f integrable under point(a) and E[x ~ point(a)] f(x) = f(a)

axiom E_coin "A coin"
  given 0 <= p <= 1, f : prop -> real
  show f integrable under coin(p) and E[x ~ coin(p)] f(x) = p * f(true) + (1 - p) * f(false)

axiom bind_integrable "Integrability under successive draws"
  given P : dist X, K : X -> dist Y, f : Y -> real
  show f integrable under bind(P, K) <=>
    (a.s. x ~ P: f integrable under K(x)) and (x -> E[y ~ K(x)] |f(y)|) integrable under P

axiom E_bind "Expectation under successive draws"
  given P : dist X, K : X -> dist Y, f : Y -> real
  given f integrable under bind(P, K)
  show E[y ~ bind(P, K)] f(y) = E[x ~ P] E[y ~ K(x)] f(y)

axiom join_swap "Independent draws have no order"
  given P : dist X, Q : dist Y, g : (X, Y) -> W
  show join(P, Q, g) = join(Q, P, (y, x) -> g(x, y))

-- A sample is a sequence, read at `1..n`. Its other entries are those of one unspecified sequence, `pad`.
-- In `process(K, n)` the point at `t` is drawn from `K(t, S)`, where `S` holds only the points before it.
-- `D^n` stands for `process((t, S) -> D, n)`.
axiom process_rec "Samples, drawn one point after another"
  given K : (real, sample X) -> dist X, n : real
  show process(K, 0) = point(pad)
    and (nat(n) => process(K, n + 1) = bind(process(K, n), S -> bind(K(n + 1, S), z -> point(S[n + 1 := z]))))

axiom tilt_density "Every density belongs to a distribution"
  given P : dist X, rho : X -> real
  given (for all x: rho(x) >= 0), rho integrable under P, E[x ~ P] rho(x) = 1
  show density(tilt(P, rho), P, rho)

axiom KL_density "The Kullback-Leibler divergence"
  given Q, P : dist X, rho : X -> real
  given density(Q, P, rho), (x -> log(rho(x))) integrable under Q
  show KL(Q, P) = E[x ~ Q] log(rho(x))
