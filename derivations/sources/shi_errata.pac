chapter "Slips in Shi's lecture"

use germain, majority_vote

-- Germain's theorem and the bound for the vote, as Shi's 2012 slides mean them, both stand. The lines recorded here do
-- not, as they are printed. Each comes with the correction that the lecture needs.

section "Markov's inequality"

-- Equation (1) of the proof of Germain's theorem is printed with its inequality reversed.
erratum shi_markov_as_printed "Shi 2012, proof of Germain's theorem, equation (1)" in none
  given D : dist X, z : X -> real, 0 < delta < 1
  given (a.s. x ~ D: z(x) >= 0), E[x ~ D] z(x) > 0
  show Pr[x ~ D](z(x) < (E[w ~ D] z(w)) / delta) <= 1 - delta

-- The line before it needs a positive mean. The variable to which it is applied is positive, so no harm is done.
erratum shi_markov_zero_mean "Shi 2012, the line before equation (1)" in none
  given D : dist X, z : X -> real, 0 < delta < 1
  given (a.s. x ~ D: z(x) >= 0), z integrable under D
  show Pr[x ~ D](z(x) >= (E[w ~ D] z(w)) / delta) <= delta

theorem shi_markov_corrected in none
  given D : dist X, z : X -> real, 0 < delta < 1, a.s. x ~ D: z(x) >= 0
  given E[x ~ D] z(x) > 0 because "a variable that is zero reaches its own mean with probability one"
  let a = (E[w ~ D] z(w)) / delta
  show Pr[x ~ D](z(x) >= a) <= delta and Pr[x ~ D](z(x) < a) >= 1 - delta
proof
  have Pr[x ~ D](z(x) >= a) <= delta                                   by markov_tail
  have Pr[x ~ D](z(x) < a) = 1 - Pr[x ~ D](z(x) >= a)                  by pointwise
qed

section "Change of measure"

-- With `rho` the density of `Q` with respect to `P`, the slide has an equation. It fails where `Q` has a smaller
-- support than `P`. The proof needs only the inequality.
erratum shi_change_of_measure_as_printed "Shi 2012, proof of Germain's theorem, fourth slide" in none
  given Q, P : dist H, rho, f : H -> real, density(Q, P, rho), (for all h: f(h) >= 0), f integrable under P
  show E[h ~ P] f(h) = E[h ~ Q] (f(h) / rho(h))

theorem shi_change_of_measure_corrected in none
  given Q, P : dist H, rho, f : H -> real, density(Q, P, rho), (for all h: f(h) >= 0), f integrable under P
  show E[h ~ P] f(h) >= E[h ~ Q] (f(h) / rho(h))
proof
  let w(h) = if rho(h) > 0 then f(h) / rho(h) else 0
  have pos: a.s. h ~ Q: rho(h) > 0                                     by density_pos
  have weights: E[h ~ Q] w(h) = E[h ~ P] (rho(h) * w(h))               by density_E
    <= E[h ~ P] f(h)                                                   by pointwise
  have E[h ~ Q] (f(h) / rho(h)) = E[h ~ Q] w(h)                        by pos
qed

section "The order of quantifiers"

-- The last slide of the proof passes from "for each posterior, with high probability" to "with high probability,
-- for all posteriors". That is not a valid inference, as this instance of it for single hypotheses shows. The
-- conclusion is true all the same: `germain` obtains its event before it fixes the posterior.
erratum shi_quantifier_swap "Shi 2012, the inference on the last slide of the proof of Germain's theorem" in gibbs_setting
  given for all h: with probability 1 - delta over S ~ D^n: R(h) <= r(S, h)
  show with probability 1 - delta over S ~ D^n, for all h: R(h) <= r(S, h)

section "The risk of the vote"

-- The slide compares the label with the mean answer, not with its sign. With the sign, the bound is `majority_vote`.
erratum shi_vote_risk_as_printed "Shi 2012, the risk of the Bayes classifier" in voters
  show Pr[z ~ D](E[h ~ Q] g(h, z) != y(z)) <= 2 * E[h ~ Q] Pr[z ~ D](g(h, z) != y(z))
