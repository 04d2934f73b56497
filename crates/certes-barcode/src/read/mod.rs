//! From a picture to the symbols in it.
//!
//! [`locate`] finds patches of parallel lines, and [`frame`] follows each patch's bars and averages
//! along them into a [`profile`]. Its [`edges`] are decoded if they are clear. If they are not,
//! [`deduce`] searches over blurred [`templates`] and fits a [`model`] to the survivors. Either way
//! the result is only a [`claim`] until it has passed every test there. A frame that lies over a
//! [`stack`] of labels is parted first.

mod add_on;
mod claim;
mod deduce;
mod edges;
mod findings;
mod frame;
mod kernel;
mod line;
mod locate;
mod margin;
mod matrix;
mod model;
mod numeric;
mod options;
mod outline;
mod picture;
mod profile;
mod report;
mod rivals;
mod scene;
mod search;
mod sensor;
mod source;
mod stack;
mod svg;
mod templates;
mod video;
mod window;

pub use self::options::ReadOptions;
pub use self::picture::{read, read_line};
pub use self::report::{Candidate, Guess, Method, Reading, Symbol, Trace};
pub use self::sensor::SensorLine;
pub use self::source::{Document, Source};
pub use self::video::read_video;
