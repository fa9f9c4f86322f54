//! Finds the text that a spreadsheet would not leave as text, on opening a CSV file.

use deunicode::deunicode;

/// A spreadsheet knows the months of its user's language: here English, French, German, Spanish,
/// Italian, Dutch, Portuguese, the Scandinavian languages and Polish, less their accents. Then come
/// the days, which may stand before a date.
const CALENDAR: &str = "january february march april may june july august september october \
    november december janvier fevrier mars avril mai juin juillet aout septembre octobre novembre \
    decembre januar februar marz mrz juni juli oktober dezember enero febrero marzo abril mayo \
    junio julio agosto septiembre octubre noviembre diciembre gennaio febbraio aprile maggio \
    giugno luglio settembre ottobre dicembre januari februari maart mrt mei augustus janeiro \
    fevereiro marco maio junho julho setembro outubro novembro dezembro marts maj augusti desember \
    styczen luty marzec kwiecien czerwiec lipiec sierpien wrzesien pazdziernik listopad grudzien \
    monday tuesday wednesday thursday friday saturday sunday";
/// As in `3 pm`, `1e5` and `1815-06-18T11:00`.
const MARKS: [&str; 6] = ["am", "pm", "a", "p", "e", "t"];
/// A longer number is shown rounded.
const MOST_DIGITS: usize = 11;

pub fn is_formula(text: &str) -> bool {
    text.starts_with(['=', '+', '-', '@', '\t', '\r'])
}

/// Whether it may be shown as a date, a time or another number than was written.
pub fn is_converted(text: &str) -> bool {
    let is_digit = |letter: char| letter.is_ascii_digit();
    let is_sign = |letter: char| letter.is_whitespace() || "/-+.,:%()'$€£".contains(letter);
    let is_dateless =
        |letter: char| !(is_digit(letter) || is_sign(letter) || letter.is_alphabetic());
    if !text.contains(is_digit) || text.contains(is_dateless) {
        return false;
    }
    if text.chars().all(is_digit) {
        return text.len() > MOST_DIGITS || text.len() > 1 && text.starts_with('0');
    }
    let is_of_calendar = |word: &str| {
        let word = deunicode(word).to_lowercase();
        let mut names = CALENDAR.split(' ');
        MARKS.contains(&word.as_str())
            || word.len() >= 3 && names.any(|name| name.starts_with(&word))
    };
    text.split(|letter: char| !letter.is_alphabetic())
        .filter(|word| !word.is_empty())
        .all(is_of_calendar)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_looks_like_a_date_a_time_or_a_sum_of_money_is_found() {
        let converted = "3/2|3:1|4-6|2-1-1|1 1/2|1.5|June 1815|18 juin 1815|MÄRZ 1813|sept1|3 pm|\
                         1e5|007|50%|(1)|$5|123456789012";
        for text in converted.split('|') {
            assert!(is_converted(text), "{text}");
        }
        for text in "0|1815|2d6|base 4|June|marines 2|3 to 1|[1, 2]|a = 1|Élan|".split('|') {
            assert!(!is_converted(text), "{text}");
        }
    }
}
