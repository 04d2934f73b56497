//! Labels on the pages of a PDF document, as rectangles and Courier, which every reader has.

use pdf_writer::{Content, Finish, Name, Pdf, Rect, Ref, Str};

use super::font::ADVANCE;
use super::label::Label;
use super::layout::{Layout, Text};
use super::options::MM_PER_INCH;

/// The module of a label whose size was not stated: that of EAN at its nominal size.
const MODULE_MM: f64 = 0.33;
const POINTS_PER_MM: f64 = 72.0 / MM_PER_INCH;
const FONT: Name<'static> = Name(b"F1");

/// A label, and its top left corner in millimetres from the page's.
pub(super) type Placed<'a> = (&'a Label, [f64; 2]);

impl Label {
    /// The label as a PDF document of its own size. Unless stated, a module is 0.33 mm.
    pub fn to_pdf(&self) -> Vec<u8> {
        document(self.size_mm(), [[(self, [0.0; 2])]].iter().map(|page| &page[..]))
    }

    pub(super) fn printed_pixel_mm(&self) -> f64 {
        self.pixel_mm().unwrap_or(MODULE_MM / f64::from(self.module))
    }

    /// The width and height in print, quiet zones included.
    pub(super) fn size_mm(&self) -> [f64; 2] {
        let layout = Layout::of(self);
        [layout.width, layout.height].map(|pixels| pixels as f64 * self.printed_pixel_mm())
    }
}

/// A document whose `pages` all have this `size` in millimetres.
pub(super) fn document<'a>(
    size: [f64; 2],
    pages: impl Iterator<Item = &'a [Placed<'a>]>,
) -> Vec<u8> {
    let (mut pdf, mut next, mut kids) = (Pdf::new(), Ref::new(1), Vec::new());
    let [catalog, tree, font] = [(); 3].map(|()| next.bump());
    let [width, height] = size.map(|mm| (mm * POINTS_PER_MM) as f32);
    for labels in pages {
        let [id, contents] = [(); 2].map(|()| next.bump());
        let mut page = pdf.page(id);
        page.parent(tree).media_box(Rect::new(0.0, 0.0, width, height)).contents(contents);
        page.resources().fonts().pair(FONT, font);
        page.finish();
        let mut content = Content::new();
        labels.iter().for_each(|placed| draw(&mut content, placed, height));
        pdf.stream(contents, &content.finish());
        kids.push(id);
    }
    pdf.catalog(catalog).pages(tree);
    pdf.pages(tree).count(kids.len() as i32).kids(kids);
    pdf.type1_font(font).base_font(Name(b"Courier")).encoding_predefined(Name(b"WinAnsiEncoding"));
    pdf.finish()
}

/// Draws in the label's own pixels, with y downwards.
fn draw(content: &mut Content, &(label, corner): &Placed<'_>, page_height: f32) {
    let [left, top, scale] =
        [corner[0], corner[1], label.printed_pixel_mm()].map(|mm| (mm * POINTS_PER_MM) as f32);
    let Layout { bars, texts, .. } = Layout::of(label);
    content.save_state().transform([scale, 0.0, 0.0, -scale, left, page_height - top]);
    for [columns, rows] in bars {
        content.rect(
            columns.start as f32,
            rows.start as f32,
            columns.len() as f32,
            rows.len() as f32,
        );
    }
    // Courier is 0.6 of its size wide.
    let advance = (ADVANCE * label.module as usize) as f32;
    content.fill_nonzero().begin_text().set_font(FONT, advance / 0.6);
    for Text { text, twice_middle, baseline } in texts {
        let latin: Vec<u8> = text.chars().map(|c| c as u8).collect();
        let left = (twice_middle as f32 - advance * latin.len() as f32) / 2.0;
        content.set_text_matrix([1.0, 0.0, 0.0, -1.0, left, baseline as f32]).show(Str(&latin));
    }
    content.end_text().restore_state();
}
