use kl_bounds, gibbs_setting

define gap(q, p) = p - q

lemma slack in none
  given kl_domain(q, p), kl(q, p) ≤ c / n, n > 0
  show gap(q, p)² ≤ c / (2 * n) by pinsker_binary

lemma solved in none
  given kl_domain(q, p), kl(q, p) <= c
  show p <= q + sqrt(2 * q * c) + 2 * c by kl_le_sqrt
