chapter "Majority votes"

use comparators

-- Each voter `h` answers `g(h, z)`, which is 1 or -1, and the label is `y(z)`. The vote goes by the sign of the
-- mean answer under `Q`. A tie is counted as an error, so the bounds hold for every way of breaking ties.

setting voters
  given D : dist Z, Q : dist H, g : (H, Z) -> {-1, 1}, y : Z -> {-1, 1}
  let wrong(z) = Pr[h ~ Q](g(h, z) != y(z))
  let vote_risk = Pr[z ~ D](y(z) * E[h ~ Q] g(h, z) <= 0)

notation vote_risk = "R_{\mathrm{vote}}"

use voters

lemma vote_margin
  show for all z: y(z) * E[h ~ Q] g(h, z) = 1 - 2 * wrong(z) by pointwise

theorem majority_vote "The vote's risk is at most twice the Gibbs risk; Langford and Shawe-Taylor 2002"
  show vote_risk <= 2 * E[h ~ Q] Pr[z ~ D](g(h, z) != y(z))
proof
  vote_risk <= 2 * E[z ~ D] wrong(z)                                   by vote_margin
    = 2 * E[h ~ Q] Pr[z ~ D](g(h, z) != y(z))                          by fubini
qed
