chapter "Finite sums"

use foundations

lemma finitely_many_bounded
  given n : nat, f : real -> real
  show exists C: for all i in 1..n: |f(i)| <= C
proof
  have for all i in 1..n: |f(i)| <= sum[j = 1..n] |f(j)|               by term_le_sum
qed

lemma sum_appended
  given n : nat, f : Z -> real, S : sample Z, z : Z
  show sum[i = 1..n + 1] f(S[n + 1 := z](i)) = sum[i = 1..n] f(S(i)) + f(z)
proof
  sum[i = 1..n + 1] f(S[n + 1 := z](i)) = sum[i = 1..n] f(S[n + 1 := z](i)) + f(z)  by sum_succ
    = sum[i = 1..n] f(S(i)) + f(z)
qed

lemma sum_last_point
  given f : Z -> real, n : nat, S : sample Z, z : Z
  show sum[i = 1..n + 1] f(S[n + 1 := z](i)) = sum[i = 1..n] f(S(i)) + f(z)  by sum_succ

lemma sum_differ_at "Sums that differ in one term"
  given n : nat, u, v : real -> real, k in 1..n, for all i in 1..n with i != k: u(i) = v(i)
  show sum[i = 1..n] u(i) - sum[i = 1..n] v(i) = u(k) - v(k)
proof
  induction n
  case n + 1:
    case k <= n:
      conclude by sum_succ, hypothesis
    case k = n + 1:
      have sum[i = 1..n] u(i) = sum[i = 1..n] v(i)                     by pointwise
      conclude by sum_succ
qed
