//! Groups of bits and bytes as they are written.

use crate::log::Observation;

/// More bytes than any frame has, so that a word of any length is refused in bounded memory.
const MAX_BYTES: usize = 64;

/// Up to eight of `0`, `1` and `?`, the first being bit 0.
pub(crate) fn bit_group(text: &str) -> Option<Observation> {
    let mut group = Observation::default();
    let mut valid = text.len() <= 8;
    for (byte, bit) in text.bytes().zip(0..8) {
        group.lit |= u8::from(byte == b'1') << bit;
        group.dark |= u8::from(byte == b'0') << bit;
        valid &= matches!(byte, b'0' | b'1' | b'?');
    }
    valid.then_some(group)
}

/// Appends the bytes of `3F`, `0x3f`, `6`, `3F06`, `??` or `0b00111111`.
pub(crate) fn bytes(word: &str, frame: &mut Vec<Observation>) -> Option<()> {
    if let Some(bits) = word.strip_prefix("0b").filter(|bits| bits.len() == 8) {
        frame.push(bit_group(bits)?.map(u8::reverse_bits));
        return Some(());
    }
    let digits = word.strip_prefix("0x").or(word.strip_prefix("0X")).unwrap_or(word).as_bytes();
    let nibble = |digit: u8| match digit {
        b'?' => Some(Observation::default()),
        _ => char::from(digit)
            .to_digit(16)
            .map(|v| Observation { lit: v as u8, dark: !v as u8 & 0xf }),
    };
    let byte = |high, low| Some(nibble(high)?.map(|bits| bits << 4) | nibble(low)?);
    match (digits, digits.as_chunks()) {
        ([b'?'], _) => frame.push(Observation::default()),
        (&[low], _) => frame.push(byte(b'0', low)?),
        ([_, ..], (pairs, [])) if pairs.len() <= MAX_BYTES => {
            for &[high, low] in pairs {
                frame.push(byte(high, low)?);
            }
        }
        _ => return None,
    }
    Some(())
}
