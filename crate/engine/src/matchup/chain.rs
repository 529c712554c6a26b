//! The long run of a Markov chain, and the sums that it needs. Each row of `successors` holds the chances of the next state.

const MAX_ITERATIONS: u32 = 4_000;

/// How often a chain that starts in its first state is in each. Half steps let a chain that only cycles settle too.
pub(super) fn long_run_mix(successors: &[Vec<f64>]) -> Vec<f64> {
    let mut mix = successors[0].clone();
    let mut before = mix.clone();
    for _ in 0..MAX_ITERATIONS {
        before.copy_from_slice(&mix);
        mix.iter_mut().for_each(|share| *share /= 2.0);
        for (row, share) in successors.iter().zip(&before) {
            add_scaled(&mut mix, row, share / 2.0);
        }
        if mix.iter().zip(&before).all(|(now, before)| (now - before).abs() < 1e-12) {
            break;
        }
    }
    mix
}

/// From each state, the sum of `values` over the whole future of the chain, to a millionth of `scale`.
pub(super) fn lifetime_sum(successors: &[Vec<f64>], mut values: Vec<f64>, scale: f64) -> Vec<f64> {
    let mut sums = vec![0.0; values.len()];
    for _ in 0..MAX_ITERATIONS {
        if values.iter().all(|value| value.abs() < scale * 1e-6) {
            break;
        }
        add_scaled(&mut sums, &values, 0.5);
        values = successors.iter().zip(&values).map(|(row, value)| (value + dot(row, &values)) / 2.0).collect();
    }
    sums
}

/// Most of a large table's time is spent here. Four sums need not wait for each other.
pub(super) fn dot(left: &[f64], right: &[f64]) -> f64 {
    let length = left.len().min(right.len());
    let ((left, left_over), (right, right_over)) = (left[..length].as_chunks::<4>(), right[..length].as_chunks::<4>());
    let [mut a, mut b, mut c, mut d] = [0.0; 4];
    for (left, right) in left.iter().zip(right) {
        (a, b, c, d) = (a + left[0] * right[0], b + left[1] * right[1], c + left[2] * right[2], d + left[3] * right[3]);
    }
    left_over.iter().zip(right_over).fold((a + b) + (c + d), |sum, (left, right)| sum + left * right)
}

pub(super) fn add_scaled(sums: &mut [f64], values: &[f64], scale: f64) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value * scale);
}
