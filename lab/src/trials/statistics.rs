use serde::Serialize;

const Z: f64 = 1.959_963_984_540_054;

/// A share with its Wilson 95% interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Share {
    pub value: f64,
    pub low: f64,
    pub high: f64,
    pub requests: usize,
}

impl Share {
    /// `hits` may be fractional, since a request counts once however often it is asked.
    pub fn of(hits: f64, requests: usize) -> Option<Self> {
        let n = (requests > 0).then_some(requests as f64)?;
        let (value, weight) = (hits / n, Z * Z / n);
        let reach = Z * (value * (1.0 - value) / n + weight / (4.0 * n)).sqrt();
        let [low, high] =
            [-reach, reach].map(|reach| ((value + weight / 2.0 + reach) / (1.0 + weight)).clamp(0.0, 1.0));
        Some(Self { value, low, high, requests })
    }

    pub fn describe(share: Option<Self>) -> String {
        share.map_or("–".into(), |Self { value, low, high, .. }| {
            format!("{:.0}% ({:.0} to {:.0})", 100.0 * value, 100.0 * low, 100.0 * high)
        })
    }
}

/// The exact two-sided McNemar test, summed in logarithms because 2 to the 1,100th is no float.
pub(crate) fn mcnemar(better: usize, worse: usize) -> f64 {
    let n = (better + worse) as f64;
    let logs = (0..=better.min(worse)).scan(-n * std::f64::consts::LN_2, |log, index| {
        Some(std::mem::replace(log, *log + libm::log((n - index as f64) / (index + 1) as f64)))
    });
    (2.0 * logs.map(libm::exp).sum::<f64>()).min(1.0)
}

/// From 0 to 100. A part that was not measured drops out with its weight.
pub fn score(accuracy: f64, stability: Option<f64>, valid_arguments: Option<f64>) -> u32 {
    let parts = [(70.0, Some(accuracy)), (20.0, stability), (10.0, valid_arguments)]
        .into_iter()
        .filter_map(|(weight, part)| Some((weight, part?)));
    let (total, weights) =
        parts.fold((0.0, 0.0), |(total, weights), (weight, part)| (total + weight * part, weights + weight));
    f64::round_ties_even(100.0 * total / weights) as u32
}

pub(crate) fn is_truncated(estimate: usize, reported: usize) -> bool {
    4 * reported < 3 * estimate
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wilson_intervals() {
        for (hits, n, low, high) in [
            (0, 10, 0.0, 0.277_533),
            (10, 10, 0.722_467, 1.0),
            (1, 1, 0.206_549, 1.0),
            (6, 8, 0.409_275, 0.928_521),
            (135, 225, 0.534_827, 0.661_816),
        ] {
            let share = Share::of(hits.into(), n).unwrap();
            assert!((share.low - low).abs() < 1e-6 && (share.high - high).abs() < 1e-6, "{share:?}");
        }
        assert!(Share::of(0.0, 0).is_none());
    }

    #[test]
    fn exact_mcnemar() {
        for (better, worse, p) in [
            (0, 0, 1.0),
            (2, 0, 0.5),
            (6, 0, 0.031_25),
            (7, 1, 0.070_312_5),
            (3, 3, 1.0),
            (0, 14, 0.000_122_070_312_5),
            (60, 40, 0.056_887_933_64),
            (600, 500, 0.002_819_544_991),
        ] {
            assert!((mcnemar(better, worse) - p).abs() < 1e-9, "{better} {worse}");
        }
    }

    #[test]
    fn scores_and_truncation() {
        assert_eq!(
            [
                score(135.0 / 225.0, Some(1.0), Some(214.0 / 222.0)),
                score(0.75, None, Some(0.9)),
                score(0.0, Some(1.0), Some(1.0))
            ],
            [72, 77, 30]
        );
        assert_eq!([is_truncated(24_000, 2050), is_truncated(1000, 749), is_truncated(1000, 750)], [true, true, false]);
    }
}
