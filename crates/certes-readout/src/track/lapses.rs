//! Frames in which the view was lost: a hand as pale as the glass, or a camera that gave only black.
//!
//! No single segment shows that. But a running display never blanks two digits for one step, whereas
//! whatever is in the way does. Test patterns blank digits too, and do so often.

use certes_display::{Layout, Sight};

/// Lapses are believed only in at most one frame of so many.
const RARITY: usize = 8;

/// Makes every segment unseen in each such frame. `sights` are by segment, and then by frame.
pub(super) fn hide(layout: &Layout, sights: &mut [Vec<Sight>]) {
    let frames = sights[0].len();
    if frames < RARITY {
        return;
    }
    let mut rest = &*sights;
    let parts = layout.parts().iter().filter_map(|part| rest.split_off(..part.segments()));
    let digits: Vec<&[Vec<Sight>]> = parts.filter(|segments| segments.len() >= 7).collect();
    let is_lapse = |&frame: &usize| {
        let before = frame.checked_sub(1).unwrap_or(1);
        let after = if frame + 1 < frames { frame + 1 } else { before };
        let is_blanked = |digit: &&&[Vec<Sight>]| {
            let lit =
                |frame: usize| digit.iter().filter(|series| series[frame] == Sight::Lit).count();
            lit(frame) == 0 && lit(before).min(lit(after)) >= 2
        };
        digits.iter().filter(is_blanked).count() >= 2
    };
    let lapses: Vec<usize> = (0..frames).filter(is_lapse).collect();
    if RARITY * lapses.len() <= frames {
        for series in sights {
            lapses.iter().for_each(|&frame| series[frame] = Sight::Unseen);
        }
    }
}
