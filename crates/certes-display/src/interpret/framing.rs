//! Finds the digits among a log's bytes.

use std::borrow::Cow;

use certes_core::{Error, Result};

use super::coding;
use crate::drivers::{board, is_code_b, overall, packed, replay};
use crate::layout::{POINT, Part};
use crate::log::{Chip, Log, Notation};
use crate::options::{BitOrder, Device, DiagnoseOptions};
use crate::problem::fewest_faults;

/// A log in which every part is a digit or a colon, with the options that its form implies.
pub(crate) struct Framed<'a> {
    pub(super) log: Cow<'a, Log>,
    pub(super) options: DiagnoseOptions,
    /// The options as the user gave them.
    pub(super) stated: &'a DiagnoseOptions,
    pub(super) notes: Vec<String>,
}

impl<'a> Framed<'a> {
    /// Fails if the log has no frames, if its bytes are no segments, or if its stamps cannot be
    /// what the options say.
    pub(crate) fn new(log: &'a Log, stated: &'a DiagnoseOptions) -> Result<Self> {
        if log.is_empty() {
            return Err(Error::invalid("the log has no frames"));
        }
        let log = match stated.stamps {
            Some(stamps) => Cow::Owned(log.stamped_as(stamps)?),
            None => Cow::Borrowed(log),
        };
        let mut framed = Self { log, options: stated.clone(), stated, notes: Vec::new() };
        match framed.log.notation {
            Notation::Bytes => framed.find_digits()?,
            Notation::Bits => framed.try_as_bytes()?,
            Notation::Samples => {
                let seen = overall(&framed.log);
                let mut parts = framed.log.layout.parts().iter().zip(seen);
                if framed.log.is_video()
                    && parts.any(|(it, seen)| !it.is_digit() && seen.varied() != 0)
                {
                    framed.options.blinking_colon.get_or_insert(true);
                }
            }
            Notation::Drawings => {}
        }
        Ok(framed)
    }

    /// With `--order` naming a chip, groups of eight bits are its bytes.
    fn try_as_bytes(&mut self) -> Result<()> {
        let is_whole = |part: &Part| *part == Part::DigitWithPoint;
        if self.stated.order.is_none() || !self.log.layout.parts().iter().all(is_whole) {
            return Ok(());
        }
        let (bytes, mut options) = (packed(&self.log), self.options.clone());
        // Like any bit rows without a colon, they count.
        if bytes.intended.is_empty()
            && options.patterns.is_empty()
            && options.twelve_hour != Some(true)
            && overall(&bytes).iter().all(|seen| seen.lit & POINT == 0)
        {
            options.device.get_or_insert(Device::Counter);
        }
        let [as_bits, as_bytes] = [misfit(&self.log, &self.options), misfit(&bytes, &options)];
        if as_bytes < as_bits || as_bytes == as_bits && self.stated.chip.is_some() {
            (self.log, self.options) = (Cow::Owned(bytes), options);
            self.find_digits()?;
            if self.stated.chip.is_none() {
                self.notes.push("each eight bits were read as a byte, with the point first; name the chip in `--order` to say so".into());
            }
        }
        Ok(())
    }

    fn find_digits(&mut self) -> Result<()> {
        let (log, stated) = (&*self.log, self.stated);
        let may_count = stated.device.map_or(stated.direction.is_some(), Device::is_numeric);
        let with_colon = |log: Log, chip: Option<Chip>| {
            board(&log, may_count, chip == Some(Chip::Ht16k33)).unwrap_or(log)
        };
        let keeps_blanks = !log.intended.is_empty() || !stated.patterns.is_empty();
        let played = |chip: Chip| {
            let lines = log.observations.chunks_exact(log.layout.parts().len());
            Some(with_colon(replay(chip, lines, keeps_blanks)?.into_log(log), Some(chip)))
        };
        let named = log.chip.or(stated.chip);
        let plain = board(log, may_count, named == Some(Chip::Ht16k33));
        let mut found = None;
        if log.chip.is_none() {
            found = stated.chip.and_then(played);
            let mut others: Vec<Log> = Vec::new();
            if found.is_none() {
                others.extend(Chip::ALL.into_iter().filter_map(played));
                let guess = board(log, may_count, true).filter(|_| stated.order.is_none());
                others.extend(guess.filter(|guess| Some(guess) != plain.as_ref()));
            }
            let misfit = |log: &Log| misfit(log, &self.options_for(log));
            let best = others.into_iter().min_by_key(misfit).filter(|other| {
                let [usual, other_misfit] = [plain.as_ref().unwrap_or(log), other].map(misfit);
                // Registers are unlike any digits, but `C0` is also a 0 that is active low.
                let are_registers = other.chip == Some(Chip::Max7219) && other.len() == log.len();
                other_misfit < usual || are_registers
            });
            if let Some(best) = best {
                if best.chip != Some(Chip::Max7219) {
                    let chip = best.chip.unwrap_or(Chip::Ht16k33).name();
                    let flag = chip.to_lowercase();
                    self.notes.push(format!(
                        "the bytes were read as a {chip} takes them, so not all are digits; `--order {flag}` says so"
                    ));
                }
                found = Some(best);
            }
        }
        if let Some(log) = found.or(plain) {
            self.log = Cow::Owned(log);
        }
        let is_max7219 = self.log.chip.or(stated.chip) == Some(Chip::Max7219);
        let says_segments = stated.order.is_some() && stated.chip.is_none();
        if is_max7219 && !says_segments && !keeps_blanks && is_code_b(&self.log) {
            let error = Error::invalid(
                "these are the MAX7219's Code B values, which name digits and show no segments",
            );
            return Err(error.help(
                "log the bytes with decoding off (00 in register 9), or take pictures; \
                 if they are segments after all, give `--order abcdefg`",
            ));
        }
        self.options = self.options_for(&self.log);
        Ok(())
    }

    /// A MAX7219's digits are in its own order of bits, unless they fit the other better.
    fn options_for(&self, log: &Log) -> DiagnoseOptions {
        let own = self.options.clone().order(BitOrder::Abcdefg);
        let is_open = log.chip == Some(Chip::Max7219) && self.options.order.is_none();
        if is_open && misfit(log, &own) <= misfit(log, &self.options) {
            own
        } else {
            self.options.clone()
        }
    }
}

/// How badly a log fits: its faults as the display that it seems to be or, for one more, as any.
fn misfit(log: &Log, options: &DiagnoseOptions) -> u32 {
    let excerpt = log.excerpt(&[]);
    let faults =
        |options: &DiagnoseOptions| fewest_faults(&excerpt, &coding::complete(&excerpt, options).0);
    let as_any = faults(&options.clone().device(Device::Number)).map(|faults| faults + 1);
    faults(options).into_iter().chain(as_any).min().unwrap_or(u32::MAX)
}
