//! Where a display keeps its point and its colons, as the recording has shown so far.

use super::look::Look;

/// A format counts as known once it has been read for sure this often.
const KNOWN: f32 = 3.0;
/// What is left of the old counts after each sure frame, so that a meter may change its range.
const MEMORY: f32 = 0.99;

/// The marks of a text: bit `n` is set if one stands before the last `n` characters.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Marks {
    points: u64,
    colons: u64,
}

impl Marks {
    /// `None` for a word.
    fn of(text: &str) -> Option<Self> {
        let (mut marks, mut after) = (Self::default(), 0_u32);
        for character in text.chars().rev() {
            match character {
                '.' => marks.points |= 1_u64.checked_shl(after)?,
                ':' => marks.colons |= 1_u64.checked_shl(after)?,
                '0'..='9' | '-' => after += 1,
                _ => return None,
            }
        }
        Some(marks)
    }
}

/// How often each arrangement of marks has been read of late.
#[derive(Debug, Default)]
pub(super) struct Format(Vec<(Marks, f32)>);

impl Format {
    pub(super) fn learn(&mut self, look: &Look) {
        let sure = look.text.as_deref().filter(|_| look.doubt.is_none());
        let Some(marks) = sure.and_then(Marks::of) else { return };
        self.0.iter_mut().for_each(|(_, count)| *count *= MEMORY);
        self.0.retain(|&(_, count)| count > 0.1);
        match self.0.iter_mut().find(|(known, _)| *known == marks) {
            Some((_, count)) => *count += 1.0 / MEMORY.powi(2),
            None => self.0.push((marks, 1.0 / MEMORY.powi(2))),
        }
    }

    fn commonest(&self, is_wanted: impl Fn(Marks) -> bool) -> Option<Marks> {
        let known = self.0.iter().filter(|&&(marks, count)| count >= KNOWN && is_wanted(marks));
        known.max_by(|a, b| a.1.total_cmp(&b.1)).map(|&(marks, _)| marks)
    }

    /// `text`, with the colons of a clock that was caught between two blinks.
    pub(super) fn completed(&self, text: &str) -> String {
        let mut text = text.to_owned();
        if let Some(clock) = self.commonest(|marks| marks.colons != 0 && marks.points == 0)
            && text.bytes().all(|byte| byte.is_ascii_digit())
            && text.len() > clock.colons.ilog2() as usize
        {
            let digits = text.len();
            let places = (1..digits.min(64)).filter(|after| clock.colons >> after & 1 == 1);
            places.for_each(|after| text.insert(digits - after, ':'));
        }
        text
    }

    /// Whether a completed number has the usual marks; `None` for a word, or until they are known.
    pub(super) fn is_usual(&self, text: &str) -> Option<bool> {
        let usual =
            self.commonest(|marks| marks.colons != 0).or_else(|| self.commonest(|_| true))?;
        Some(Marks::of(text)? == usual)
    }
}
