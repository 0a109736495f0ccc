//! The size of a JSON number. The standard parser's tables would add 25 KB to the first load.

/// Exact up to 15 digits and an exponent of 22, and close beyond. A pasted number keeps its own digits.
pub fn magnitude(number: &str) -> Option<f64> {
    let (digits, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let (sign, digits) = digits.strip_prefix('-').map_or((1.0, digits), |digits| (-1.0, digits));
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let fraction = fraction.trim_end_matches('0');
    let fraction = fraction.get(..40).unwrap_or(fraction);
    let mantissa = decimal(whole.chars().chain(fraction.chars()))?;
    let exponent = match exponent.strip_prefix('-') {
        Some(digits) => -decimal(digits.chars())?,
        None => decimal(exponent.trim_start_matches('+').chars())?,
    } - fraction.len() as f64;
    let scale = (0..exponent.abs().min(308.0) as u32).fold(1.0, |scale, _| scale * 10.0);
    Some(sign * if exponent < 0.0 { mantissa / scale } else { mantissa * scale })
}

fn decimal(mut digits: impl Iterator<Item = char>) -> Option<f64> {
    digits.try_fold(0.0, |value, digit| Some(value * 10.0 + f64::from(digit.to_digit(10)?)))
}

#[test]
fn agrees_with_the_standard_parser() {
    for number in ["0", "-1", "1.0", "2.50", "0.1", "1e3", "1E+2", "-2.5e-3", "150e-1", "9007199254740991", "0e999"] {
        assert_eq!(magnitude(number), number.parse().ok(), "{number}");
    }
}
