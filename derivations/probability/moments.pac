chapter "Moments of one variable, of pairs and of samples"

use elementary, finite_sums

lemma exp_mean_le "Jensen's inequality for the exponential"
  given D : dist X, u : X -> real, u bounded
  show exp(E[x ~ D] u(x)) <= E[x ~ D] exp(u(x))
proof
  have E[x ~ D] u(x) = E[x ~ D] log(exp(u(x)))                         by pointwise
    <= log(E[x ~ D] exp(u(x)))                                         by jensen_log
qed

lemma bernstein_lemma "Bernstein's bound on an exponential moment"
  given D : dist X, f : X -> real, -1 <= s <= 1, for all x: 0 <= f(x) <= 1
  let m = E[x ~ D] f(x)
  show E[x ~ D] exp(s * (m - f(x))) <= exp((e - 2) * s^2 * E[x ~ D] (f(x) - m)^2)
proof
  have each: fix x:
    exp(s * (m - f(x))) <= 1 + s * (m - f(x)) + (e - 2) * s^2 * (f(x) - m)^2  by exp_le_quadratic
  E[x ~ D] exp(s * (m - f(x)))
    <= E[x ~ D] (1 + s * (m - f(x)) + (e - 2) * s^2 * (f(x) - m)^2)    by each
    = 1 + (e - 2) * s^2 * E[x ~ D] (f(x) - m)^2                        by linearity
    <= exp((e - 2) * s^2 * E[x ~ D] (f(x) - m)^2)                      by exp_tangent
qed

lemma hoeffding_shifted "Hoeffding's lemma, about any centre"
  given D : dist X, f : X -> real, s, c, m : real, f integrable under D, for all x, y: f(x) - f(y) <= c
  let mean = E[x ~ D] f(x)
  show E[x ~ D] exp(s * (f(x) - m)) <= exp(s^2 * c^2 / 8) * exp(s * (mean - m))
proof
  have centred: E[x ~ D] exp(s * (f(x) - mean)) <= exp(s^2 * c^2 / 8)  by hoeffding_osc
  have split: for all x: exp(s * (f(x) - m)) = exp(s * (mean - m)) * exp(s * (f(x) - mean))
  have E[x ~ D] exp(s * (f(x) - m)) = exp(s * (mean - m)) * E[x ~ D] exp(s * (f(x) - mean))  by split
qed

lemma E_pair_split
  given D : dist X, f : (X, X) -> real, g : X -> real, f bounded, g bounded, for all x, y: f(x, y) <= g(y) + g(x)
  show E[x ~ D] E[y ~ D] f(x, y) <= 2 * E[x ~ D] g(x)
proof
  E[x ~ D] E[y ~ D] f(x, y) <= E[x ~ D] (E[y ~ D] g(y) + g(x))         by pointwise
    = 2 * E[x ~ D] g(x)                                                by linearity
qed

lemma second_order_markov "Half of the voters err together only if pairs of them do"
  given D : dist Z, Q : dist H, A : (H, Z) -> prop
  let share(z) = Pr[h ~ Q](A(h, z))
  show Pr[z ~ D](share(z) >= 1/2) <= 4 * E[h_1 ~ Q] E[h_2 ~ Q] Pr[z ~ D](A(h_1, z) and A(h_2, z))
proof
  let both(h_1, h_2, z) = A(h_1, z) and A(h_2, z)
  have pairs: fix z:
    share(z)^2 = E[h_1 ~ Q] Pr[h_2 ~ Q](both(h_1, h_2, z))             by pointwise
  Pr[z ~ D](share(z) >= 1/2) <= 4 * E[z ~ D] share(z)^2                by pointwise
    = 4 * E[z ~ D] E[h_1 ~ Q] Pr[h_2 ~ Q](both(h_1, h_2, z))           by pairs
    = 4 * E[h_1 ~ Q] E[z ~ D] Pr[h_2 ~ Q](both(h_1, h_2, z))           by fubini
    = 4 * E[h_1 ~ Q] E[h_2 ~ Q] Pr[z ~ D](both(h_1, h_2, z))           by fubini
qed

lemma iid_pair_succ "Two samples are two shorter ones and two last points"
  given D : dist Z, n : nat, F : (sample Z, sample Z) -> real, F bounded
  show E[S ~ D^(n + 1)] E[T ~ D^(n + 1)] F(S, T) =
    E[S ~ D^n] E[T ~ D^n] E[z ~ D] E[w ~ D] F(S[n + 1 := z], T[n + 1 := w])
proof
  let G(S) = E[T ~ D^n] E[w ~ D] F(S, T[n + 1 := w])
  E[S ~ D^(n + 1)] E[T ~ D^(n + 1)] F(S, T) = E[S ~ D^(n + 1)] G(S)    by iid_succ
    = E[S ~ D^n] E[z ~ D] G(S[n + 1 := z])                             by iid_succ
    = E[S ~ D^n] E[T ~ D^n] E[z ~ D] E[w ~ D] F(S[n + 1 := z], T[n + 1 := w])  by fubini
qed

lemma iid_succ_le
  given D : dist Z, n : nat, F, g : sample Z -> real, g integrable under D^n, for all S: F(S) >= 0
  given each: for all S: E[z ~ D] F(S[n + 1 := z]) <= g(S)
  show E[S ~ D^(n + 1)] F(S) <= E[S ~ D^n] g(S)
proof
  have for all S: E[z ~ D] |F(S[n + 1 := z])| <= g(S)
    fix S
    have E[z ~ D] F(S[n + 1 := z]) <= g(S)                             by each(S)
    have E[z ~ D] |F(S[n + 1 := z])| = E[z ~ D] F(S[n + 1 := z])       by pointwise
  have E[S ~ D^(n + 1)] F(S) = E[S ~ D^n] E[z ~ D] F(S[n + 1 := z])    by iid_succ_dominated
  have E[S ~ D^n] E[z ~ D] F(S[n + 1 := z]) <= E[S ~ D^n] g(S)         by each
qed

lemma iid_variance "Variances add"
  given D : dist Z, n : nat, f : Z -> real, f bounded, E[z ~ D] f(z) = 0
  show E[S ~ D^n] (sum[i = 1..n] f(S(i)))^2 = n * E[z ~ D] f(z)^2
proof
  induction n
  case 0:
    conclude by sum_empty
  case n + 1:
    let total(S) = sum[i = 1..n] f(S(i))
    let last(S) = E[z ~ D] (sum[i = 1..n + 1] f(S[n + 1 := z](i)))^2
    have split: fix S:
      last(S) = E[z ~ D] (total(S) + f(z))^2                           by sum_appended
        = total(S)^2 + E[z ~ D] f(z)^2                                 by linearity
    E[S ~ D^(n + 1)] (sum[i = 1..n + 1] f(S(i)))^2 = E[S ~ D^n] last(S)  by iid_succ
      = E[S ~ D^n] (total(S)^2 + E[z ~ D] f(z)^2)                      by split
      = (n + 1) * E[z ~ D] f(z)^2                                      by hypothesis
qed

lemma hoeffding_signed "Hoeffding's inequality for either tail of an i.i.d. mean"
  given Q : dist H, f : H -> [-1, 1], s in {-1, 1}, N : nat, N >= 1, gamma > 0
  show Pr[T ~ Q^N](s * (sum[j = 1..N] f(T(j))) / N - s * E[h ~ Q] f(h) >= gamma / 2) <= exp(-N * gamma^2 / 8)
proof
  Pr[T ~ Q^N](s * (sum[j = 1..N] f(T(j))) / N - s * E[h ~ Q] f(h) >= gamma / 2)
    <= Pr[T ~ Q^N]((sum[j = 1..N] s * f(T(j))) / N - E[h ~ Q] (s * f(h)) >= gamma / 2)  by pointwise
    <= exp(-2 * N * (gamma / 2)^2 / 4)                                 by hoeffding
    = exp(-N * gamma^2 / 8)
qed
