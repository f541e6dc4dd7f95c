"""The main results of the lectures, which tests and benchmarks hold to more than the others."""

OF_LEAST_SQUARES = [
    *("gd_error_recurrence", "gd_error_bound", "contraction_factor", "gd_converges"),
    *("optimal_step_size", "optimal_contraction", "loss_gap"),
]
HEADLINE = [
    *OF_LEAST_SQUARES,
    *("sgd_unbiased", "jensen_finite", "jensen", "first_order_condition"),
    *("stationary_is_global_minimum", "unique_global_minimum"),
]
