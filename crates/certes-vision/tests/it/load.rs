use std::io::Cursor;

use certes_core::ErrorKind;
use certes_vision::{Picture, Tone, is_picture, load};
use image::codecs::jpeg::JpegEncoder;
use image::{DynamicImage, GrayImage, ImageBuffer, ImageEncoder, ImageFormat, Luma, Rgba};

/// 32 by 16, black on the left and white on the right.
fn halves() -> DynamicImage {
    GrayImage::from_fn(32, 16, |x, _| Luma([if x < 16 { 0 } else { 255 }])).into()
}

fn saved(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    picture.into().write_to(&mut file, format).unwrap();
    file.into_inner()
}

fn ends(file: &[u8]) -> [u8; 2] {
    let picture = Picture::from_bytes(file).unwrap();
    let row = picture.grey().row(0);
    [row[0], row[row.len() - 1]]
}

#[test]
fn every_format_loads_whole_and_is_refused_when_cut() {
    use ImageFormat::{Bmp, Gif, Jpeg, Png, Pnm, Tiff, WebP};
    for format in [Png, Jpeg, Bmp, Tiff, WebP, Gif, Pnm] {
        let file = saved(halves().into_rgb8(), format);
        assert!(is_picture(&file[..16]), "{format:?}");
        let [dark, light] = ends(&file);
        assert!(dark < 8 && light > 247, "{format:?}");
        assert!(Picture::from_bytes(&file[..file.len() * 2 / 3]).is_err(), "{format:?}");
    }
    let jpeg = saved(halves(), Jpeg);
    assert!(
        Picture::from_bytes(&jpeg[..jpeg.len() - 4]).unwrap_err().message().contains("cut short")
    );
}

#[test]
fn exif_orientation_is_applied() {
    let quarter_turn = b"MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new(&mut file);
    encoder.set_exif_metadata(quarter_turn.to_vec()).unwrap();
    halves().write_with_encoder(encoder).unwrap();
    let picture = Picture::from_bytes(&file).unwrap();
    let grey = picture.grey();
    assert_eq!((grey.width(), grey.height()), (16, 32));
    assert!(grey.row(0)[0] < 8 && grey.row(31)[0] > 247);
}

#[test]
fn ink_on_transparency_stays_visible_whatever_its_colour() {
    for (ink, expected) in [(0u8, [0, 255]), (255, [255, 0])] {
        let art = ImageBuffer::from_fn(2, 1, |x, _| Rgba([ink, ink, ink, [255, 0][x as usize]]));
        assert_eq!(ends(&saved(art, ImageFormat::Png)), expected);
    }
}

#[test]
fn sixteen_bit_files_keep_their_contrast_however_many_bits_they_use() {
    for white in [u16::MAX, 4095] {
        let deep = ImageBuffer::from_fn(2, 1, |x, _| Luma([x as u16 * white]));
        assert_eq!(ends(&saved(deep, ImageFormat::Png)), [0, 255]);
    }
}

#[test]
fn a_header_that_claims_too_much_is_refused_unread() {
    assert_eq!(Picture::from_bytes(b"P5 60000 60000 255\n").unwrap_err().kind(), ErrorKind::Limit);
    assert!(!is_picture(b"BMW,cost\n") && !is_picture(b"P1,P2\n"));
}

#[test]
fn colour_is_kept_unless_only_grey_is_asked_for() {
    let art = ImageBuffer::from_fn(2, 1, |x, _| Rgba([200u8, 0, 40, [255, 0][x as usize]]));
    let file = saved(art, ImageFormat::Png);
    let (colour, grey) = (Picture::from_bytes(&file).unwrap(), load(&file, Tone::Grey).unwrap());
    assert_eq!(colour, Picture::from_rgb(vec![200, 0, 40, 255, 255, 255], 2, 1).unwrap());
    assert_eq!(colour.rgb().crop(1, 0, 1, 1).unwrap().sample(0.0, 0.0), [255.0; 3]);
    assert_eq!(colour.grey().row(0), grey.grey().row(0));
    assert_eq!(grey.rgb().row(0).collect::<Vec<_>>(), [[65; 3], [255; 3]]);
    assert!(Picture::from_rgb(vec![0; 5], 2, 1).is_err());
}
