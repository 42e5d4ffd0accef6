chapter "Pinsker's inequality"

use foundations

theorem pinsker_binary "Pinsker's inequality for two coins"
  given q, p : real, kl_domain(q, p)
  show kl(q, p) >= 2 * (q - p)^2
