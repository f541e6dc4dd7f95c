"""The textbook facts that a proof may cite without proving them."""

from verify.kernel import axioms
from verify.proof.citations import Foundation

spectral_theorem = Foundation(axioms.spectral_theorem)
operator_norm_bound = Foundation(axioms.operator_norm_bound)
operator_norm_attained = Foundation(axioms.operator_norm_attained)
continuity = Foundation(axioms.continuity)
slope_bound = Foundation(axioms.slope_bound)
subgradient_exists = Foundation(axioms.subgradient_exists)
expectation_linear = Foundation(axioms.expectation_linear)
expectation_monotone = Foundation(axioms.expectation_monotone)
archimedean = Foundation(axioms.archimedean)
full_rank_invertible = Foundation(axioms.full_rank_invertible)
exp_add = Foundation(axioms.exp_add)
exp_tangent = Foundation(axioms.exp_tangent)
exp_log = Foundation(axioms.exp_log)
mean_value = Foundation(axioms.mean_value)
hessian_symmetric = Foundation(axioms.hessian_symmetric)
independent_product = Foundation(axioms.independent_product)
det_basics = Foundation(axioms.det_basics)
det_product = Foundation(axioms.det_product)
det_sylvester = Foundation(axioms.det_sylvester)
det_definite = Foundation(axioms.det_definite)
det_invertible = Foundation(axioms.det_invertible)
det_diagonal = Foundation(axioms.det_diagonal)
det_small = Foundation(axioms.det_small)
product_step = Foundation(axioms.product_step)
