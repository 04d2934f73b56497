//! `barcode/read` for pixels.

use certes::request::BarcodeRead;
use certes::{Error, Result, barcode};
use wasm_bindgen::prelude::*;

use crate::host::{Host, budget, refusal};

/// Like `call`, for rows of pixels with 1 to 4 bytes each.
#[wasm_bindgen]
pub fn scan(
    request: &str,
    pixels: Vec<u8>,
    width: usize,
    height: usize,
    seconds: Option<f64>,
    host: &Host,
) -> Option<String> {
    let run = || -> Result<()> {
        let malformed = |error| Error::malformed(format!("the request is malformed: {error}"));
        let options = serde_json::from_str::<BarcodeRead>(request).map_err(malformed)?.options()?;
        let picture = certes_vision::grey_of(pixels, width, height)?;
        let reading = barcode::read(picture.grey(), &options, &budget(seconds, host)?)?;
        host.report(&serde_json::to_string(&reading).expect("a report is plain data"));
        Ok(())
    };
    refusal(run())
}
