# True: Hardy's inequality.
lemma hardy
  given n : nat, a : nat -> [0, 1]
  show sum[k = 1..n] ((sum[i = 1..k] a(i)) / k)^2 <= 4 * sum[k = 1..n] a(k)^2
