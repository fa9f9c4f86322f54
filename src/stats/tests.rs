use super::interval::student;
use super::*;

fn moments_of(samples: &[i64]) -> Moments {
    let mut moments = Moments::default();
    for &sample in samples {
        moments += Moments::of(sample, 1);
    }
    moments
}

fn pairs_of(top: &[i64], bottom: &[i64]) -> Pairs {
    let products = top
        .iter()
        .zip(bottom)
        .map(|(&a, &b)| i128::from(a * b))
        .sum();
    Pairs {
        samples: top.len() as u64,
        top: moments_of(top),
        bottom: moments_of(bottom),
        products,
    }
}

fn mean_of(samples: &[i64], readings: u32, low: i64, high: i64) -> Estimate {
    mean(
        moments_of(samples),
        samples.len() as u64,
        Scale {
            readings,
            low,
            high,
            independent: false,
        },
    )
}

#[track_caller]
fn assert_near(got: f64, wanted: f64) {
    assert!((got - wanted).abs() < 1e-4, "{got} is not {wanted}");
}

#[test]
fn students_t_is_as_in_the_tables() {
    for (freedom, wanted) in [
        (1, 12.7062),
        (6, 2.4469),
        (7, 2.3646),
        (10, 2.2281),
        (63, 1.9983),
        (1 << 40, 1.96),
    ] {
        assert_near(student(freedom), wanted);
    }
}

#[test]
fn a_chance_gets_wilsons_interval() {
    let some = chance(0.1, 10);
    assert_near(some.low, 0.0179);
    assert_near(some.high, 0.4042);
    let none = chance(0.0, 20);
    assert_eq!(none.low, 0.0);
    assert_near(none.high, 0.1611);
    assert_eq!(chance(1.0, 20).high, 1.0);
}

#[test]
fn a_mean_gets_students_interval() {
    let estimate = mean_of(&[2, 4, 6, 8, 10], 2, -100, 100);
    assert_near(estimate.value, 3.0);
    assert_near(estimate.standard_error, 0.5_f64.sqrt());
    assert_near(estimate.high, 3.0 + 2.7764 * 0.5_f64.sqrt());
}

#[test]
fn a_huge_mean_does_not_swallow_a_small_spread() {
    const HUGE: i64 = 2_000_000_000 * 10_000;
    let (mut moments, samples) = (Moments::of(HUGE, 500_000_000), 1_000_000_000);
    moments += Moments::of(HUGE - 2, 500_000_000);
    assert_eq!(moments.scatter(samples), 1e9);
}

#[test]
fn readings_that_always_agree_are_worth_one() {
    let samples = [0, 24, 24, 0, 0, 0, 0, 0, 0, 0];
    let (estimate, by_sample) = (mean_of(&samples, 24, 0, 1), chance(0.2, 10));
    assert_eq!(
        (estimate.low, estimate.high),
        (by_sample.low, by_sample.high)
    );
    assert_near(
        clustered_chance(pairs_of(&samples, &[24; 10]), 10).high,
        by_sample.high,
    );
}

#[test]
fn too_few_samples_claim_no_certainty() {
    let one = mean_of(&[7], 2, 1, 6);
    assert_eq!(
        (one.value, one.low, one.high, one.standard_error),
        (3.5, 1.0, 6.0, 2.5)
    );
    let twins = mean_of(&[7, 7], 2, 1, 6);
    assert!(twins.high - twins.low > 1.0);
    let constant = mean_of(&[8, 8], 2, 4, 4);
    assert_eq!((constant.low, constant.high), (4.0, 4.0));
    assert!(ratio(pairs_of(&[0, 0, 0], &[1, 0, 1]), true).unwrap().high > 0.5);
}

#[test]
fn a_ratio_gets_the_delta_method() {
    let estimate = ratio(pairs_of(&[1, 3, 2, 6], &[4, 4, 8, 8]), true).unwrap();
    // The residuals are -1, 1, -2 and 2.
    assert_near(estimate.value, 0.5);
    assert_near(estimate.standard_error, (10.0_f64 / 3.0 / 4.0).sqrt() / 6.0);
    assert_eq!(ratio(pairs_of(&[1, 2], &[1, -1]), false), None);
}
