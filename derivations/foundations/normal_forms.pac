chapter "Normal forms"

use monotonicity, independence, divergence

-- A lemma tagged `normal` rewrites its left side into its right side. The first that applies is used.

section "Events"

lemma indicator_not [normal]
  given A : prop
  show 1[not A] = 1 - 1[A]

lemma indicator_lt [normal]
  given x, y : real
  show 1[x < y] = 1 - 1[y <= x]

lemma indicator_and [normal]
  given A, B : prop
  show 1[A and B] = 1[A] * 1[B]

lemma indicator_or [normal]
  given A, B : prop
  show 1[A or B] = 1[A] + 1[B] - 1[A] * 1[B]

section "Logarithms and powers"

lemma log_of_exp [normal]
  given x : real
  show log(exp(x)) = x

lemma log_of_inverse [normal]
  given x > 0
  show log(1 / x) = -log(x)

lemma log_of_root [normal]
  given x > 0
  show log(sqrt(x)) = log(x) / 2

lemma log_of_product [normal]
  given x > 0, y > 0
  show log(x * y) = log(x) + log(y)

lemma exp_of_log [normal]
  given x > 0, a : real
  show exp(log(x) + a) = x * exp(a)

lemma exp_of_minus_log [normal]
  given x > 0, a : real
  show exp(a - log(x)) = exp(a) / x

use terms

lemma log_of_power [normal]
  given x > 0
  show log(x^n) = n * log(x)

lemma power_of_exp [normal]
  given x : real
  show exp(x)^n = exp(n * x)

lemma power_of_one [normal]
  show 1^n = 1

lemma power_of_product [normal]
  given x, y : real
  show (x * y)^n = x^n * y^n
proof
  induction n
  case 0:
    conclude by pow_zero
  case n + 1:
    conclude by pow_succ, hypothesis
qed

lemma power_of_inverse [normal]
  given x != 0
  show (1 / x)^n = 1 / x^n
proof
  have 1 = (x * (1 / x))^n                                             by power_of_one
    = x^n * (1 / x)^n                                                  by power_of_product
qed

section "Sums and products"

lemma sum_pred
  show sum[i = 1..n] f(i) = sum[i = 1..n + 1] f(i) - f(n + 1) by sum_succ

lemma sum_shift "Shifting the index by one"
  given for all i: g(i) = f(i + 1)
  show sum[i = 1..n] g(i) = sum[i = 1..n] f(i) + f(n + 1) - f(1)

lemma sum_of_differences "A telescoping sum"
  given for all i: f(i) = g(i) - g(i - 1)
  show sum[i = 1..n] f(i) = g(n) - g(0)
proof
  induction n
  case 0:
    conclude by sum_empty
  case n + 1:
    have f(n + 1) = g(n + 1) - g(n)
    conclude by sum_succ, hypothesis
qed

lemma sum_weighted_pos [fact]
  given (for all i in 1..n: f(i) >= 0 and g(i) > 0), sum[i = 1..n] f(i) > 0
  show sum[i = 1..n] (f(i) * g(i)) > 0
proof
  case for all i in 1..n: f(i) = 0:
    have 0 = sum[i = 1..n] f(i)                                        by sum_zero
  case otherwise:
    obtain k with k in 1..n, f(k) != 0
    have 0 < f(k) * g(k) <= sum[i = 1..n] (f(i) * g(i))                by term_le_sum
qed

lemma sum_exchange "Two finite sums commute" in none
  given n, d : nat, u : (real, real) -> real
  show sum[i = 1..n] sum[j = 1..d] u(i, j) = sum[j = 1..d] sum[i = 1..n] u(i, j)
proof
  induction n
  case 0:
    have sum[j = 1..d] sum[i = 1..0] u(i, j) = sum[j = 1..d] 0         by sum_empty
    conclude by sum_empty
  case n + 1:
    have sum[j = 1..d] sum[i = 1..n + 1] u(i, j) = sum[j = 1..d] (sum[i = 1..n] u(i, j) + u(n + 1, j))  by sum_succ
    conclude by sum_succ, hypothesis
qed

lemma sum_at_index [normal]
  given k in 1..n
  show sum[i = 1..n] (1[i = k] * f(i)) = f(k) by sum_without

lemma sum_of_indicators [normal]
  given k in 1..n
  show sum[i = 1..n] 1[i = k] = 1 by sum_at_index

lemma sum_by_values [normal] "Each round counts once, for the value that it takes" in none
  given n, k : nat, a, f : real -> real, for all t in 1..n: a(t) in 1..k
  show sum[i = 1..k] (f(i) * sum[t = 1..n] 1[a(t) = i]) = sum[t = 1..n] f(a(t))
proof
  sum[i = 1..k] (f(i) * sum[t = 1..n] 1[a(t) = i])
    = sum[i = 1..k] sum[t = 1..n] (1[i = a(t)] * f(i))
    = sum[t = 1..n] sum[i = 1..k] (1[i = a(t)] * f(i))                 by sum_exchange
    = sum[t = 1..n] f(a(t))                                            by sum_at_index
qed

lemma sum_of_counts [normal] in none
  given n, k : nat, a : real -> real, for all t in 1..n: a(t) in 1..k
  show sum[i = 1..k] sum[t = 1..n] 1[a(t) = i] = n by sum_by_values

lemma le_sum_of_means [descent] in none
  given D : dist X, n : nat, f : (real, X) -> real, for all i in 1..n: f(i) integrable under D
  given a <= E[x ~ D] sum[i = 1..n] f(i, x)
  show a <= sum[i = 1..n] E[x ~ D] f(i, x) by E_sum

lemma prod_of_constant [normal]
  given c : real
  show prod[i = 1..n] c = c^n by prod_const

lemma prod_of_exp [normal]
  show prod[i = 1..n] exp(f(i)) = exp(sum[i = 1..n] f(i)) by exp_sum

lemma prod_of_product [normal]
  show prod[i = 1..n] (f(i) * g(i)) = (prod[i = 1..n] f(i)) * prod[i = 1..n] g(i)

lemma log_of_prod [normal]
  given for all i in 1..n: f(i) > 0
  show log(prod[i = 1..n] f(i)) = sum[i = 1..n] log(f(i))

lemma Pr_exists [descent] "The union bound, for probabilities" in none
  given D : dist X, k : nat, A : (real, X) -> prop, sum[j = 1..k] Pr[x ~ D](A(j, x)) <= b
  show Pr[x ~ D](exists j in 1..k: A(j, x)) <= b
proof
  have each: fix x:
    have 1[exists j in 1..k: A(j, x)] <= sum[j = 1..k] 1[A(j, x)]
      case exists j in 1..k: A(j, x):
        obtain j with j in 1..k and A(j, x)
        conclude by term_le_sum
      case otherwise:
  Pr[x ~ D](exists j in 1..k: A(j, x)) <= E[x ~ D] sum[j = 1..k] 1[A(j, x)]  by each
    = sum[j = 1..k] Pr[x ~ D](A(j, x))                                 by E_sum
qed

lemma indicator_all
  given A : real -> prop
  show 1[for all i in 1..n: A(i)] = prod[i = 1..n] 1[A(i)]
proof
  induction n
  case 0:
    have for all i in 1..0: A(i)
    conclude by prod_empty
  case n + 1:
    have (for all i in 1..n + 1: A(i)) <=> (for all i in 1..n: A(i)) and A(n + 1)
    conclude by prod_succ, hypothesis
qed

section "Samples"

use sample_of

lemma max_attained in terms
  given n >= 1
  show exists k in 1..n: sup[i in 1..n] f(i) <= f(k)
proof
  have greatest: for all m in nat with m >= 1: exists k in 1..m: for all i in 1..m: f(i) <= f(k)
    fix m in nat:
      induction m
      case m + 1:
        case m = 0:
          have for all i in 1..m + 1: f(i) <= f(1)
        case otherwise:
          obtain k with k in 1..m, for all i in 1..m: f(i) <= f(k)     by hypothesis
          case f(k) <= f(m + 1):
            have for all i in 1..m + 1: f(i) <= f(m + 1)
          case otherwise:
            have for all i in 1..m + 1: f(i) <= f(k)
  obtain k with k in 1..n, for all i in 1..n: f(i) <= f(k)             by greatest(n)
  have sup[i in 1..n] f(i) <= f(k)
qed

lemma exp_max_le [descent] in terms
  given n >= 1, t : real, sum[i = 1..n] exp(t * f(i)) <= b
  show exp(t * sup[i in 1..n] f(i)) <= b
proof
  obtain k with k in 1..n, sup[i in 1..n] f(i) <= f(k)                 by max_attained
  have f(k) <= sup[i in 1..n] f(i)                                     by le_sup
  have same: sup[i in 1..n] f(i) = f(k)
  have exp(t * f(k)) <= sum[i = 1..n] exp(t * f(i))                    by term_le_sum
qed

lemma E_exp_max_le [descent] in none
  given D : dist X, k : nat, k >= 1, t : real, f : (real, X) -> real, finite E[x ~ D] exp(t * sup[j in 1..k] f(j, x))
  given sum[j = 1..k] E[x ~ D] exp(t * f(j, x)) <= b
  show E[x ~ D] exp(t * sup[j in 1..k] f(j, x)) <= b
proof
  have each: fix x:
    have exp(t * sup[j in 1..k] f(j, x)) <= sum[j = 1..k] exp(t * f(j, x))  by exp_max_le
  E[x ~ D] exp(t * sup[j in 1..k] f(j, x)) <= E[x ~ D] sum[j = 1..k] exp(t * f(j, x))  by each
    = sum[j = 1..k] E[x ~ D] exp(t * f(j, x))                          by E_sum
qed

lemma Pr_max_ge [descent] in none
  given D : dist X, k : nat, k >= 1, f : (real, X) -> real, sum[j = 1..k] Pr[x ~ D](f(j, x) >= t) <= b
  show Pr[x ~ D](sup[j in 1..k] f(j, x) >= t) <= b
proof
  have some: fix x:
    suppose sup[j in 1..k] f(j, x) >= t:
      obtain j with j in 1..k, sup[i in 1..k] f(i, x) <= f(j, x)       by max_attained
      have exists i in 1..k: f(i, x) >= t
  Pr[x ~ D](sup[j in 1..k] f(j, x) >= t) <= Pr[x ~ D](exists j in 1..k: f(j, x) >= t)  by some
    <= b                                                               by Pr_exists
qed

lemma Pr_max_gt [descent] in none
  given D : dist X, k : nat, k >= 1, f : (real, X) -> real, sum[j = 1..k] Pr[x ~ D](f(j, x) > t) <= b
  show Pr[x ~ D](sup[j in 1..k] f(j, x) > t) <= b
proof
  have some: fix x:
    suppose sup[j in 1..k] f(j, x) > t:
      obtain j with j in 1..k, sup[i in 1..k] f(i, x) <= f(j, x)       by max_attained
      have exists i in 1..k: f(i, x) > t
  Pr[x ~ D](sup[j in 1..k] f(j, x) > t) <= Pr[x ~ D](exists j in 1..k: f(j, x) > t)  by some
    <= b                                                               by Pr_exists
qed

lemma indicator_of_zero_sum [normal] in terms
  given c != 0, for all i in 1..n: f(i) >= 0
  show 1[c * sum[i = 1..n] f(i) = 0] = 1[for all i in 1..n: f(i) = 0]
proof
  case for all i in 1..n: f(i) = 0:
    have 0 = sum[i = 1..n] f(i)                                        by sum_zero
  case otherwise:
    obtain k with k in 1..n, f(k) != 0
    have f(k) <= sum[i = 1..n] f(i)                                    by term_le_sum
qed

lemma iid_factors [rule]
  given f : (real, Z) -> real, for all i in 1..n: f(i) integrable under D
  show (S -> prod[i = 1..n] f(i, S(i))) integrable under D^n by iid_factorisation

lemma iid_exp_factors [rule]
  given f : (real, Z) -> real, for all i in 1..n: finite E[z ~ D] exp(f(i, z))
  show (S -> exp(sum[i = 1..n] f(i, S(i)))) integrable under D^n by iid_factors, dominated, exp_sum

lemma iid_one_factor [rule]
  given f : Z -> real, f integrable under D, i in 1..n
  show (S -> f(S(i))) integrable under D^n by iid_coordinate

lemma E_of_coordinate [normal]
  given f : Z -> real, f integrable under D, i in 1..n
  show E[S ~ D^n] f(S(i)) = E[z ~ D] f(z) by iid_coordinate

lemma E_of_factors [normal]
  given f : (real, Z) -> real, for all i in 1..n: f(i) integrable under D
  show E[S ~ D^n] prod[i = 1..n] f(i, S(i)) = prod[i = 1..n] E[z ~ D] f(i, z) by iid_factorisation

lemma E_of_exp_sum [normal]
  given f : (real, Z) -> real, for all i in 1..n: finite E[z ~ D] exp(f(i, z))
  show E[S ~ D^n] exp(sum[i = 1..n] f(i, S(i))) = prod[i = 1..n] E[z ~ D] exp(f(i, z))
proof
  E[S ~ D^n] exp(sum[i = 1..n] f(i, S(i))) = E[S ~ D^n] prod[i = 1..n] exp(f(i, S(i)))  by exp_sum
    = prod[i = 1..n] E[z ~ D] exp(f(i, z))                             by E_of_factors
qed

lemma Pr_of_all [normal]
  given A : (real, Z) -> prop
  show Pr[S ~ D^n](for all i in 1..n: A(i, S(i))) = prod[i = 1..n] Pr[z ~ D](A(i, z))
proof
  Pr[S ~ D^n](for all i in 1..n: A(i, S(i))) = E[S ~ D^n] prod[i = 1..n] 1[A(i, S(i))]  by indicator_all
    = prod[i = 1..n] Pr[z ~ D](A(i, z))                                by E_of_factors
qed

lemma Pr_of_some [normal]
  given A : (real, Z) -> prop
  show Pr[S ~ D^n](exists i in 1..n: A(i, S(i))) = 1 - prod[i = 1..n] Pr[z ~ D](not A(i, z))
proof
  have dual: for all S: (exists i in 1..n: A(i, S(i))) <=> not (for all i in 1..n: not A(i, S(i)))
  Pr[S ~ D^n](exists i in 1..n: A(i, S(i))) = 1 - Pr[S ~ D^n](for all i in 1..n: not A(i, S(i)))  by dual
    = 1 - prod[i = 1..n] Pr[z ~ D](not A(i, z))                        by Pr_of_all
qed

lemma E_of_redrawn [normal] "Drawing one point again keeps the law"
  given F : sample Z -> real, F bounded, i in 1..n
  show E[S ~ D^n] E[z ~ D] F(S[i := z]) = E[S ~ D^n] F(S)
proof
  induction n, generalising F
  case n + 1:
    let G(S) = E[w ~ D] F(S[n + 1 := w])
    have last: E[S ~ D^(n + 1)] F(S) = E[S ~ D^n] G(S)                 by iid_succ
    have redrawn: E[S ~ D^(n + 1)] E[z ~ D] F(S[i := z]) = E[S ~ D^n] E[w ~ D] E[z ~ D] F(S[n + 1 := w][i := z])
      by iid_succ
    case i = n + 1:
      have same: for all S, w, z: F(S[n + 1 := w][i := z]) = F(S[n + 1 := z])
        fix S, w, z
        have S[n + 1 := w][i := z] = S[n + 1 := z]
      E[S ~ D^n] E[w ~ D] E[z ~ D] F(S[n + 1 := w][i := z]) = E[S ~ D^n] G(S)  by same
    case i <= n:
      have same: for all S, w, z: F(S[n + 1 := w][i := z]) = F(S[i := z][n + 1 := w])
        fix S, w, z
        have S[n + 1 := w][i := z] = S[i := z][n + 1 := w]
      E[S ~ D^n] E[w ~ D] E[z ~ D] F(S[n + 1 := w][i := z])
        = E[S ~ D^n] E[w ~ D] E[z ~ D] F(S[i := z][n + 1 := w])        by same
        = E[S ~ D^n] E[z ~ D] G(S[i := z])                             by fubini
        = E[S ~ D^n] G(S)                                              by hypothesis
qed

lemma E_of_exchanged [normal] "So does exchanging one point with a fresh one"
  given F : (sample Z, Z) -> real, F bounded, i in 1..n
  show E[S ~ D^n] E[z ~ D] F(S[i := z], z) = E[S ~ D^n] F(S, S(i)) by E_of_redrawn

lemma E_of_two_coordinates [normal]
  given f : (Z, Z) -> real, f bounded, j in 1..n, k in 1..n, j != k
  show E[S ~ D^n] f(S(j), S(k)) = E[x ~ D] E[y ~ D] f(x, y)
proof
  let F(S) = f(S(j), S(k))
  E[S ~ D^n] F(S) = E[S ~ D^n] E[x ~ D] F(S[j := x])                   by E_of_redrawn
    = E[S ~ D^n] E[x ~ D] f(x, S(k))
    = E[y ~ D] E[x ~ D] f(x, y)                                        by iid_coordinate
    = E[x ~ D] E[y ~ D] f(x, y)                                        by fubini
qed

lemma iid_covariance "Covariances add"
  given f, g : (real, Z) -> real, for all i in 1..n: finite E[z ~ D] f(i, z)^2 and finite E[z ~ D] g(i, z)^2
  let a(i) = E[z ~ D] f(i, z)
  let b(i) = E[z ~ D] g(i, z)
  show E[S ~ D^n] ((sum[i = 1..n] f(i, S(i))) * sum[i = 1..n] g(i, S(i))) =
    (sum[i = 1..n] a(i)) * (sum[i = 1..n] b(i)) + sum[i = 1..n] (E[z ~ D] (f(i, z) * g(i, z)) - a(i) * b(i))
proof
  induction n
  case 0:
    conclude by sum_empty
  case n + 1:
    have for all i in 1..n + 1: f(i) integrable under D and g(i) integrable under D and finite E[z ~ D] (f(i, z) * g(i, z))
    let U(S) = sum[i = 1..n] f(i, S(i))
    let V(S) = sum[i = 1..n] g(i, S(i))
    let F(S) = (sum[i = 1..n + 1] f(i, S(i))) * sum[i = 1..n + 1] g(i, S(i))
    let u(z) = f(n + 1, z)
    let v(z) = g(n + 1, z)
    let c(i) = E[z ~ D] (f(i, z) * g(i, z)) - a(i) * b(i)
    have shorter: E[S ~ D^n] (U(S) * V(S)) = (sum[i = 1..n] a(i)) * (sum[i = 1..n] b(i)) + sum[i = 1..n] c(i)  by hypothesis
    have means: E[S ~ D^n] U(S) = sum[i = 1..n] a(i) and E[S ~ D^n] V(S) = sum[i = 1..n] b(i)
    have last: for all S, z: F(S[n + 1 := z]) = (U(S) + u(z)) * (V(S) + v(z))
      fix S, z
      have sum[i = 1..n + 1] f(i, S[n + 1 := z](i)) = U(S) + u(z)      by sum_succ
      have sum[i = 1..n + 1] g(i, S[n + 1 := z](i)) = V(S) + v(z)      by sum_succ
    let size(S) = |U(S) * V(S)| + |U(S)| * (E[z ~ D] |v(z)|) + |V(S)| * (E[z ~ D] |u(z)|) + E[z ~ D] |u(z) * v(z)|
    have for all S: E[z ~ D] |F(S[n + 1 := z])| <= size(S)
      fix S
      E[z ~ D] |F(S[n + 1 := z])| = E[z ~ D] |(U(S) + u(z)) * (V(S) + v(z))|  by last
        <= size(S)
    let mean(S) = U(S) * V(S) + U(S) * b(n + 1) + V(S) * a(n + 1) + E[z ~ D] (u(z) * v(z))
    have inner: fix S:
      E[z ~ D] F(S[n + 1 := z]) = E[z ~ D] ((U(S) + u(z)) * (V(S) + v(z)))  by last
        = mean(S)
    E[S ~ D^(n + 1)] F(S) = E[S ~ D^n] E[z ~ D] F(S[n + 1 := z])       by iid_succ_dominated
      = E[S ~ D^n] mean(S)                                             by inner
      = (sum[i = 1..n + 1] a(i)) * (sum[i = 1..n + 1] b(i)) + sum[i = 1..n + 1] c(i)  by shorter, means
qed

lemma iid_two_sums [rule]
  given f, g : (real, Z) -> real, for all i in 1..n: finite E[z ~ D] f(i, z)^2 and finite E[z ~ D] g(i, z)^2
  show (S -> (sum[i = 1..n] f(i, S(i))) * sum[i = 1..n] g(i, S(i))) integrable under D^n by iid_covariance

lemma E_of_two_sums [normal]
  given f, g : (real, Z) -> real, for all i in 1..n: finite E[z ~ D] f(i, z)^2 and finite E[z ~ D] g(i, z)^2
  let a(i) = E[z ~ D] f(i, z)
  let b(i) = E[z ~ D] g(i, z)
  show E[S ~ D^n] ((sum[i = 1..n] f(i, S(i))) * sum[i = 1..n] g(i, S(i))) =
    (sum[i = 1..n] a(i)) * (sum[i = 1..n] b(i)) + sum[i = 1..n] (E[z ~ D] (f(i, z) * g(i, z)) - a(i) * b(i))
  by iid_covariance

section "Other laws"

lemma E_of_point [normal] in none
  given a : X, f : X -> real
  show E[x ~ point(a)] f(x) = f(a) by E_point

lemma E_of_coin [normal] in none
  given 0 <= p <= 1, f : prop -> real
  show E[x ~ coin(p)] f(x) = p * f(true) + (1 - p) * f(false) by E_coin

lemma integrable_by_density [rule] in none
  given Q, P : dist H, f, rho : H -> real, density(Q, P, rho), (h -> rho(h) * f(h)) integrable under P
  show f integrable under Q by density_integrable

lemma integrable_weighted [rule] in none
  given Q, P : dist H, f, rho : H -> real, density(Q, P, rho), f integrable under Q
  show (h -> rho(h) * f(h)) integrable under P by density_integrable

lemma E_of_density [normal] in none
  given Q, P : dist H, f, rho : H -> real, density(Q, P, rho), f integrable under Q
  show E[h ~ Q] f(h) = E[h ~ P] (rho(h) * f(h)) by density_E

lemma kl_domain_of_means [fact] in none
  given D : dist X, f, g : X -> real, (a.s. x ~ D: 0 <= f(x) <= 1), a.s. x ~ D: 0 < g(x) < 1
  show kl_domain(E[x ~ D] f(x), E[x ~ D] g(x))
proof
  have E[x ~ D] (1 - g(x)) > 0                                         by E_pos
qed

lemma integrable_log_density [rule] in none
  given Q, P : dist H, rho : H -> real, density(Q, P, rho), finite KL(Q, P)
  show (h -> log(rho(h))) integrable under Q
proof
  obtain other with density(Q, P, other), KL(Q, P) = E[h ~ Q] log(other(h))  by kl_density
  have a.s. h ~ Q: other(h) = rho(h)                                   by density_unique
  conclude by E_congr
qed

lemma KL_of_density [normal] in none
  given Q, P : dist H, rho : H -> real, density(Q, P, rho), finite E[h ~ Q] log(rho(h))
  show KL(Q, P) = E[h ~ Q] log(rho(h)) by KL_density

lemma E_of_tilt [normal] in none
  given P : dist H, f, rho : H -> real, (for all h: rho(h) >= 0), E[h ~ P] rho(h) = 1, f integrable under tilt(P, rho)
  show E[h ~ tilt(P, rho)] f(h) = E[h ~ P] (rho(h) * f(h))
proof
  have law: density(tilt(P, rho), P, rho)                              by tilt_density
  conclude by density_E, law
qed

lemma KL_of_tilt [normal] in none
  given P : dist H, rho : H -> real, (for all h: rho(h) > 0), E[h ~ P] rho(h) = 1
  given finite E[h ~ tilt(P, rho)] log(rho(h))
  show KL(tilt(P, rho), P) = E[h ~ tilt(P, rho)] log(rho(h)) by tilt_density, KL_density
