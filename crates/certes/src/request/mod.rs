//! One request for each operation, as plain data.
//!
//! A request holds everything that the user said: contents, never paths. Running it makes every
//! decision and gives the report. The program's flags, the bodies of the routes, Python's keywords and
//! JavaScript's objects are spellings of these types, and a field has the name of its flag.
//!
//! ```
//! # #[cfg(feature = "mines")] {
//! use certes::Budget;
//! use certes::request::{MinesSolve, Operation, Request};
//!
//! let mut request = MinesSolve::default();
//! request.boards.text = Some("3x2x2\n###\n121".into());
//! assert_eq!(request.run(&Budget::new())?.layouts.as_deref(), Some("1"));
//!
//! // The same, for a caller that holds JSON.
//! let solve = Operation::named("mines/solve").unwrap();
//! let budget = Budget::new();
//! for report in solve.call(br#"{"text": "3x2x2\n###\n121"}"#, &[], &budget)? {
//!     assert!(report?.contains(r#""safe":[[0,1]]"#));
//! }
//! # }
//! # Ok::<(), certes::Error>(())
//! ```

// What the requests share goes partly unused in a build with only some subjects.
#![cfg_attr(not(feature = "default"), allow(dead_code, unused_imports))]

#[cfg(feature = "barcode")]
mod barcode;
mod contract;
#[cfg(feature = "display")]
mod display;
mod fields;
mod file;
#[cfg(feature = "guess")]
mod guess;
#[cfg(feature = "mines")]
mod mines;
mod operation;
#[cfg(feature = "plan")]
mod plan;
#[cfg(feature = "rules")]
mod rules;
#[cfg(any(feature = "barcode", feature = "display"))]
mod video;

pub use contract::Request;
pub use fields::Pair;
pub use file::File;
pub use operation::{Answer, Operation};
#[cfg(any(feature = "barcode", feature = "display"))]
pub use video::set_video_decoder;

macro_rules! operations {
    ($($subject:ident if $feature:literal { $($verb:literal => $request:ident,)* })*) => {
        $(
            #[cfg(feature = $feature)]
            pub use $subject::*;
            $(
                #[cfg(feature = $feature)]
                impl contract::Listed for $request {}
            )*
        )*

        impl Operation {
            /// Every operation of the subjects that were compiled.
            pub const ALL: &[Self] = &[$($(
                #[cfg(feature = $feature)]
                Self::of::<$request>(concat!($feature, "/", $verb)),
            )*)*];

            /// The operation with a name such as `mines/solve`.
            pub fn named(name: &str) -> Option<&'static Self> {
                Self::ALL.iter().find(|operation| operation.name() == name)
            }
        }
    };
}

operations! {
    barcode if "barcode" {
        "decode" => BarcodeDecode,
        "encode" => BarcodeEncode,
        "read" => BarcodeRead,
    }
    display if "display" {
        "diagnose" => DisplayDiagnose,
        "log" => DisplayLog,
        "patterns" => DisplayPatterns,
        "read" => DisplayRead,
    }
    guess if "guess" {
        "boards" => GuessBoards,
        "check" => GuessCheck,
        "merge" => GuessMerge,
        "next" => GuessNext,
        "review" => GuessReview,
        "solve" => GuessSolve,
        "verify" => GuessVerify,
    }
    mines if "mines" {
        "explain" => MinesExplain,
        "generate" => MinesGenerate,
        "play" => MinesPlay,
        "review" => MinesReview,
        "solve" => MinesSolve,
    }
    plan if "plan" {
        "distinguish" => PlanDistinguish,
        "solve" => PlanSolve,
    }
    rules if "rules" {
        "solve" => RulesSolve,
    }
}
