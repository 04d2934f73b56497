//! The pages of a TIFF file.
//!
//! `image` decodes only the first page, so it is shown a file whose header points at another. What
//! scanners write and it refuses or garbles is put together here from the strips or tiles: fax
//! compression, palettes, JPEG, LZW in tiles, and bits filled from the low end.

use std::io::{Cursor, Read};

use certes_core::{Error, Result};
use hayro_ccitt::{DecodeSettings, DecoderContext, EncodingMode};
use image::metadata::Orientation;
use image::{DynamicImage, ImageBuffer, ImageFormat};
use tiff::decoder::Decoder;
use tiff::tags::Tag;

use crate::size::{MAX_PAGES, check_pages, check_size};

// Values of the tags for compression and for photometric interpretation.
const FAX_RUNS: u32 = 2;
const FAX_3: u32 = 3;
const FAX_4: u32 = 4;
const LZW: u32 = 5;
const JPEG: u32 = 7;
const PACK_BITS: u32 = 32773;
const WHITE_IS_ZERO: u32 = 0;
const RGB: u32 = 2;
const PALETTE: u32 = 3;
const YCBCR: u32 = 6;
const T4_OPTIONS: Tag = Tag::Unknown(292);

type File<'a> = Decoder<Cursor<&'a [u8]>>;

pub(crate) fn is_tiff(head: &[u8]) -> bool {
    matches!(head, [b'I', b'I', 42 | 43, 0, ..] | [b'M', b'M', 0, 42 | 43, ..])
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::invalid(format!("the picture is damaged: {cause}"))
}

/// The place in the file of each page's tags. Thumbnails are no pages.
pub(crate) fn pages(bytes: &[u8]) -> Result<Vec<u64>> {
    let (mut file, mut pages) = (File::new(Cursor::new(bytes)).map_err(damaged)?, Vec::new());
    for _ in 0..2 * MAX_PAGES {
        let is_small = file
            .find_tag_unsigned(Tag::NewSubfileType)
            .ok()
            .flatten()
            .is_some_and(|kind: u32| kind & 1 == 1);
        if !is_small || pages.is_empty() {
            pages.extend(file.ifd_pointer().map(|pointer| pointer.0));
        }
        if !file.more_images() {
            break;
        }
        file.next_image().map_err(|cause| damaged(format!("page {}: {cause}", pages.len() + 1)))?;
    }
    check_pages(pages.len() + usize::from(file.more_images()) * MAX_PAGES)?;
    Ok(pages)
}

/// Makes `page`, one of [`pages`], the first of the file.
pub(crate) fn put_first(bytes: &mut [u8], page: u64) {
    let size = if bytes[2..4].contains(&43) { 8 } else { 4 };
    let is_little = bytes[0] == b'I';
    let pointer = &mut bytes[size..2 * size];
    pointer.copy_from_slice(&page.to_le_bytes()[..size]);
    if !is_little {
        pointer.reverse();
    }
}

/// How a page's samples are stored.
struct Storage {
    compression: u32,
    photometric: u32,
    bits: usize,
    samples: usize,
    /// The pixels across and down a strip or tile.
    chunk: [usize; 2],
    differenced: bool,
    low_bit_first: bool,
    two_dimensional: bool,
    jpeg_tables: Vec<u8>,
    /// For each value of a lone sample, its colour.
    palette: Vec<[u8; 3]>,
}

/// The first page and its orientation, if it is of a kind that `image` cannot be trusted with.
pub(crate) fn assemble(bytes: &[u8]) -> Result<Option<(DynamicImage, Orientation)>> {
    let mut file = File::new(Cursor::new(bytes)).map_err(damaged)?;
    let (width, height) = file.dimensions().map_err(damaged)?;
    let [width, height] = [width, height].map(|side| side as usize);
    check_size(width, height)?;
    let chunk = <[u32; 2]>::from(file.chunk_dimensions()).map(|side| side as usize);
    let mut list = |tag| file.find_tag_unsigned_vec::<u64>(tag).ok().flatten().unwrap_or_default();
    let is_tiled = !list(Tag::TileOffsets).is_empty();
    let [offsets, lengths] = match is_tiled {
        true => [Tag::TileOffsets, Tag::TileByteCounts].map(&mut list),
        false => [Tag::StripOffsets, Tag::StripByteCounts].map(&mut list),
    };
    let (colours, tables) = (list(Tag::ColorMap), list(Tag::JPEGTables));
    let mut number = |tag, usual: u32| list(tag).first().map_or(usual, |&it| it as u32);
    let third = colours.len() / 3;
    let storage = Storage {
        compression: number(Tag::Compression, 1),
        photometric: number(Tag::PhotometricInterpretation, WHITE_IS_ZERO),
        bits: number(Tag::BitsPerSample, 1) as usize,
        samples: number(Tag::SamplesPerPixel, 1) as usize,
        chunk: [chunk[0], if is_tiled { chunk[1] } else { chunk[1].min(height) }],
        differenced: number(Tag::Predictor, 1) == 2,
        low_bit_first: number(Tag::FillOrder, 1) == 2,
        two_dimensional: number(T4_OPTIONS, 0) & 1 == 1,
        jpeg_tables: tables.into_iter().map(|it| it as u8).collect(),
        palette: (0..third)
            .map(|i| [0, 1, 2].map(|it| (colours[it * third + i] >> 8) as u8))
            .collect(),
    };
    let is_planar = storage.samples > 1 && number(Tag::PlanarConfiguration, 1) == 2;
    if is_planar || !storage.is_awkward(is_tiled) {
        return Ok(None);
    }
    let orientation = Orientation::from_exif(number(Tag::Orientation, 1) as u8);

    let [across, down] = storage.chunk;
    check_size(across, down)?;
    let (columns, channels) = (width.div_ceil(across), storage.channels());
    check_size(columns * across, height.next_multiple_of(down) / 4 + 1)?;
    let mut pixels = vec![0; width * height * channels];
    for index in 0..columns * height.div_ceil(down) {
        let (left, top) = (index % columns * across, index / columns * down);
        let range = offsets
            .get(index)
            .zip(lengths.get(index))
            .map(|(&at, &it)| at as usize..at.saturating_add(it) as usize);
        let data = range
            .and_then(|it| bytes.get(it))
            .ok_or_else(|| damaged("the TIFF file is cut short"))?;
        let (rows, used) = (down.min(height - top), across.min(width - left) * channels);
        let own = storage.pixels(data, rows)?;
        for (y, row) in own.chunks_exact(across * channels).take(rows).enumerate() {
            pixels[((top + y) * width + left) * channels..][..used].copy_from_slice(&row[..used]);
        }
    }
    let [width, height] = [width, height].map(|side| side as u32);
    let picture = match channels {
        1 => ImageBuffer::from_raw(width, height, pixels).map(DynamicImage::ImageLuma8),
        3 => ImageBuffer::from_raw(width, height, pixels).map(DynamicImage::ImageRgb8),
        _ => ImageBuffer::from_raw(width, height, pixels).map(DynamicImage::ImageRgba8),
    };
    Ok(picture.map(|it| (it, orientation.unwrap_or(Orientation::NoTransforms))))
}

impl Storage {
    fn is_awkward(&self, is_tiled: bool) -> bool {
        let is_fax = (FAX_RUNS..=FAX_4).contains(&self.compression);
        let is_simple = match (self.photometric, self.samples, self.bits) {
            (..=1 | PALETTE, 1, 1) => true,
            (..=1 | PALETTE, 1, 2 | 4 | 8) | (RGB, 3 | 4, 8) => !is_fax,
            (YCBCR, 3, 8) => return self.compression == JPEG,
            _ => false,
        };
        let is_unusual = self.low_bit_first
            || self.photometric == PALETTE
            || is_tiled && self.compression == LZW;
        is_simple && self.compression != JPEG && (is_fax || is_unusual)
    }

    fn channels(&self) -> usize {
        if self.photometric == PALETTE { 3 } else { self.samples }
    }

    /// At least `rows` rows of a strip or tile, at eight bits to a channel.
    fn pixels(&self, data: &[u8], rows: usize) -> Result<Vec<u8>> {
        if self.compression == JPEG {
            return self.jpeg(data, rows);
        }
        let data: Vec<u8> = data
            .iter()
            .map(|it| if self.low_bit_first { it.reverse_bits() } else { *it })
            .collect();
        let mut samples = match self.compression {
            FAX_RUNS..=FAX_4 => self.fax(&data, rows)?,
            _ => self.unpacked(&data, rows)?,
        };
        if samples.len() < rows * self.chunk[0] * self.samples {
            return Err(damaged("a part of the TIFF file has too few pixels"));
        }
        for row in
            samples.chunks_exact_mut(self.chunk[0] * self.samples).filter(|_| self.differenced)
        {
            (self.samples..row.len())
                .for_each(|i| row[i] = row[i].wrapping_add(row[i - self.samples]));
        }
        if self.photometric == PALETTE {
            let colour =
                |&index: &u8| self.palette.get(usize::from(index)).copied().unwrap_or_default();
            return Ok(samples.iter().flat_map(colour).collect());
        }
        let (scale, flip) =
            (255 / (255 >> (8 - self.bits)), 255 * u8::from(self.photometric == WHITE_IS_ZERO));
        samples.iter_mut().for_each(|sample| *sample = sample.wrapping_mul(scale) ^ flip);
        Ok(samples)
    }

    /// The samples, a byte each.
    fn unpacked(&self, data: &[u8], rows: usize) -> Result<Vec<u8>> {
        let count = self.chunk[0] * self.samples;
        let stride = (count * self.bits).div_ceil(8);
        let mut packed = vec![0; stride * rows];
        match self.compression {
            1 => (&mut &*data).read_exact(&mut packed).map_err(damaged)?,
            8 | 32946 => {
                flate2::read::ZlibDecoder::new(data).read_exact(&mut packed).map_err(damaged)?
            }
            LZW => expand_lzw(data, &mut packed)?,
            PACK_BITS => {
                expand_runs(data, &mut packed).ok_or_else(|| damaged("its runs are cut short"))?
            }
            other => {
                return Err(Error::invalid(format!(
                    "the picture cannot be read: its compression is number {other}"
                )));
            }
        }
        let sample =
            |row: &[u8], i: usize| row[i * self.bits / 8] << (i * self.bits % 8) >> (8 - self.bits);
        Ok(packed
            .chunks_exact(stride)
            .flat_map(|row| (0..count).map(move |i| sample(row, i)))
            .collect())
    }

    fn fax(&self, data: &[u8], rows: usize) -> Result<Vec<u8>> {
        let settings = DecodeSettings {
            columns: self.chunk[0] as u32,
            rows: rows as u32,
            end_of_block: self.compression != FAX_RUNS,
            end_of_line: self.compression == FAX_3,
            rows_are_byte_aligned: self.compression == FAX_RUNS,
            encoding: match self.compression {
                FAX_4 => EncodingMode::Group4,
                FAX_3 if self.two_dimensional => EncodingMode::Group3_2D,
                _ => EncodingMode::Group3_1D,
            },
            strict: false,
        };
        let mut page = FaxRows { width: self.chunk[0], bits: Vec::new() };
        hayro_ccitt::decode(data, &mut page, &mut DecoderContext::new(settings))
            .map_err(damaged)?;
        Ok(page.bits)
    }

    /// The tables that all chunks share are a JPEG file with no picture, and each chunk one with no tables.
    fn jpeg(&self, data: &[u8], rows: usize) -> Result<Vec<u8>> {
        let whole = match self.jpeg_tables.len().checked_sub(2) {
            Some(end) => [&self.jpeg_tables[..end], data.get(2..).unwrap_or_default()].concat(),
            None => data.to_vec(),
        };
        let reader = || image::ImageReader::with_format(Cursor::new(&whole), ImageFormat::Jpeg);
        let (width, height) = reader().into_dimensions().map_err(damaged)?;
        if width as usize != self.chunk[0]
            || !(rows..self.chunk[1] + 16).contains(&(height as usize))
        {
            return Err(damaged("a part of the TIFF file has the wrong size"));
        }
        Ok(reader().decode().map_err(damaged)?.into_rgb8().into_raw())
    }
}

/// Rows of a fax, a byte to a pixel, in which its black is 1.
struct FaxRows {
    width: usize,
    bits: Vec<u8>,
}

impl hayro_ccitt::Decoder for FaxRows {
    fn push_row(&mut self, changes: &[u32]) {
        let start = self.bits.len();
        for (run, end) in changes.iter().map(|&it| it as usize).chain([self.width]).enumerate() {
            self.bits.resize(start + end, (run % 2) as u8);
        }
    }
}

/// Fills `out`. The end code is not asked for, since tiles are read only as far as the picture goes.
fn expand_lzw(mut data: &[u8], mut out: &mut [u8]) -> Result<()> {
    let mut decoder = weezl::decode::Decoder::with_tiff_size_switch(weezl::BitOrder::Msb, 8);
    while !out.is_empty() {
        let step = decoder.decode_bytes(data, out);
        (data, out) = (&data[step.consumed_in..], &mut out[step.consumed_out..]);
        if !out.is_empty() && !matches!(step.status, Ok(weezl::LzwStatus::Ok)) {
            return Err(damaged("its LZW data is cut short"));
        }
    }
    Ok(())
}

/// Fills `out` from PackBits, in which a count leads either so many bytes or one byte to repeat.
fn expand_runs(mut data: &[u8], mut out: &mut [u8]) -> Option<()> {
    while !out.is_empty() {
        match *data.split_off_first()? as i8 {
            i8::MIN => {}
            count @ 0.. => out
                .split_off_mut(..=count as usize)?
                .copy_from_slice(data.split_off(..=count as usize)?),
            count => out.split_off_mut(..=-count as usize)?.fill(*data.split_off_first()?),
        }
    }
    Some(())
}
