chapter "The C-bound, and the vote's bound from a sample"

use tandem, second_moments, voters

theorem c_bound "The C-bound; Lacasse, Laviolette, Marchand, Germain and Usunier 2006"
  let margin(z) = y(z) * E[h ~ Q] g(h, z)
  given E[z ~ D] margin(z) > 0
  show vote_risk <= 1 - (E[z ~ D] margin(z))^2 / (E[z ~ D] margin(z)^2)
proof
  let m = E[z ~ D] margin(z)
  let v = Var[z ~ D] -margin(z)
  have v = E[z ~ D] margin(z)^2 - m^2 and v >= 0
  vote_risk = Pr[z ~ D](-margin(z) - E[w ~ D] -margin(w) >= m)
    <= v / (v + m^2)                                                   by cantelli
qed

theorem vote_multiclass "The vote's risk is at most twice the Gibbs risk, for any number of labels" in plurality
  given Q : dist H
  show vote_risk(Q) <= 2 * E[h ~ Q] Pr[z ~ D](g(h, z) != y(z))
proof
  let wrong(z) = Pr[h ~ Q](g(h, z) != y(z))
  have half: for all z with outvoted(Q, z): wrong(z) >= 1/2            by outvoted_half
  vote_risk(Q) <= Pr[z ~ D](wrong(z) >= 1/2)                           by Pr_mono, half
    <= 2 * E[z ~ D] wrong(z)                                           by pointwise
    = 2 * E[h ~ Q] Pr[z ~ D](g(h, z) != y(z))                          by fubini
qed

theorem vote_kl "The vote's risk is at most twice Maurer's bound; Langford and Shawe-Taylor 2002" in plurality
  let gibbs_risk(Q) = E[h ~ Q] Pr[z ~ D](g(h, z) != y(z))
  let empirical(S, Q) = E[h ~ Q] ((sum[i = 1..n] 1[g(h, S(i)) != y(S(i))]) / n)
  show with probability 1 - delta over S ~ D^n, for all Q with finite KL(Q, P):
    vote_risk(Q) <= 2 * gibbs_risk(Q) and kl(empirical(S, Q), gibbs_risk(Q)) <= (KL(Q, P) + log(2 * sqrt(n) / delta)) / n
proof
  on maurer(loss := (h, z) -> 1[g(h, z) != y(z)]), fix Q:
    have vote_risk(Q) <= 2 * gibbs_risk(Q)                                   by vote_multiclass
qed
