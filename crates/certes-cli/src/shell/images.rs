//! What the commands that read a batch of pictures share.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use super::paths::expand_folders_to;
use super::{Failure, Input, expand_folders, expand_patterns, is_named_as_picture};

#[derive(clap::Args)]
pub(crate) struct ImageArgs {
    /// PNG, JPEG, BMP, TIFF, WebP, GIF or PNM files, or folders of them [default: standard input]
    #[arg(value_name = "IMAGE")]
    images: Vec<PathBuf>,
}

impl ImageArgs {
    pub(crate) fn inputs(&self) -> Result<Vec<Input>, Failure> {
        expand_folders(&expand_patterns(&self.images))
    }

    /// The same, with the PDF documents in each folder too.
    pub(crate) fn inputs_with_documents(&self) -> Result<Vec<Input>, Failure> {
        expand_folders_to(&expand_patterns(&self.images), |path| {
            is_named_as_picture(path)
                || path.extension().is_some_and(|it| it.eq_ignore_ascii_case("pdf"))
        })
    }

    /// Lines name their file whenever there could have been several, so that scripts see one shape.
    pub(crate) fn may_be_several(&self) -> bool {
        self.images.len() > 1
            || self.images.iter().any(|path| path.is_dir())
            || expand_patterns(&self.images) != self.images
    }
}

/// A report, with the file that it is about.
#[derive(Serialize, JsonSchema)]
pub(crate) struct Filed<'a, T> {
    /// The path, as it was given.
    pub file: &'a str,
    #[serde(flatten)]
    pub report: &'a T,
}
