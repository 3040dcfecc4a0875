//! Tail areas, and the allowance for many tests.

use statrs::function::beta::{checked_beta_reg, ln_beta};
use statrs::function::erf::erfc_inv;
use statrs::function::gamma::{checked_gamma_ur, ln_gamma};

use super::descending;

pub fn normal_quantile(probability: f64) -> f64 {
    -std::f64::consts::SQRT_2 * erfc_inv(2.0 * probability)
}

/// ln P(chi-square with `df` degrees of freedom > `statistic`), also where the probability underflows.
pub fn ln_chi_square_tail(statistic: f64, df: f64) -> f64 {
    let (a, x) = (df / 2.0, statistic / 2.0);
    let tail = checked_gamma_ur(a, x).unwrap_or(1.0);
    if tail > 1e-250 {
        return tail.ln();
    }
    // Q(a, x) = x^(a-1) e^-x / Gamma(a) (1 + (a-1)/x + (a-1)(a-2)/x² + ...), for x far above a.
    let (mut series, mut term, mut factor) = (1.0, 1.0_f64, a);
    while term.abs() > 1e-16 {
        factor -= 1.0;
        term *= factor / x;
        series += term;
    }
    (a - 1.0) * x.ln() - x - ln_gamma(a) + series.ln()
}

/// ln P(F with these degrees of freedom > `statistic`), also where the probability underflows.
pub fn ln_f_tail(statistic: f64, [numerator, denominator]: [f64; 2]) -> f64 {
    // From here on F is a chi-square over its degrees of freedom, and the beta function converges slowly.
    if denominator > 1e5 {
        return ln_chi_square_tail(statistic * numerator, numerator);
    }
    let (a, b, x) = (denominator / 2.0, numerator / 2.0, denominator / (denominator + numerator * statistic));
    let tail = checked_beta_reg(a, b, x).unwrap_or(1.0);
    // Far out, the first term of the incomplete beta function's series is enough.
    if tail > 1e-250 { tail.ln() } else { a * x.ln() + (b - 1.0) * (1.0 - x).ln() - a.ln() - ln_beta(a, b) }
}

/// (1 + simulated statistics at least as large) / (B + 1). Ties count, rounding error apart.
pub fn monte_carlo_p(observed: f64, simulated: &[f64]) -> f64 {
    let bar = observed - 1e-7 * observed.abs().max(1.0);
    (1 + simulated.iter().filter(|&&statistic| statistic >= bar).count()) as f64 / (simulated.len() + 1) as f64
}

/// Holm's step-down adjustment of log p-values, which bounds the chance of any false alarm among them.
pub fn holm(ln_p: &[f64]) -> Vec<f64> {
    let mut adjusted = vec![0.0; ln_p.len()];
    let mut floor = f64::NEG_INFINITY;
    for (larger, &test) in descending(ln_p).iter().enumerate().rev() {
        floor = floor.max(ln_p[test] + ((larger + 1) as f64).ln());
        adjusted[test] = floor.min(0.0);
    }
    adjusted
}
