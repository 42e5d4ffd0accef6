theorem perceptron "Novikoff's bound on the number of mistakes"
  given M : nat, a, b : nat -> real, gamma > 0, R > 0, a(0) = 0, b(0) = 0
  given for all t in 1..M: a(t) >= a(t - 1) + gamma
  given for all t in 1..M: b(t) <= b(t - 1) + R^2
  given a(M)^2 <= b(M)
  show M <= R^2 / gamma^2
proof
  a(M) = sum[t = 1..M] (a(t) - a(t - 1))
    >= M * gamma
  b(M) = sum[t = 1..M] (b(t) - b(t - 1))
    <= M * R^2
  have M^2 * gamma^2 <= M * R^2
qed
