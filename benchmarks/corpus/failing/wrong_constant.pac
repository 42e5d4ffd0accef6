# A three-line proof with one wrong constant, which the statement has too.
use kl_bounds, gibbs_setting
theorem too_sharp
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    risk(Q) <= empirical(S, Q) + sqrt((KL(Q, P) + log(2 * sqrt(n) / delta)) / (8 * n))
proof
  on maurer, fix Q:
    have 8 * (risk(Q) - empirical(S, Q))^2 <= kl(empirical(S, Q), risk(Q))
    have (risk(Q) - empirical(S, Q))^2 <= (KL(Q, P) + log(2 * sqrt(n) / delta)) / (8 * n)
qed
