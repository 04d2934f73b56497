//! The two trained networks, and running them.
//!
//! `training/networks.py` defines them, normalisation included, so they take plain RGB levels.

use std::sync::{Arc, LazyLock};

use rten::{Model, ModelOptions, RunOptions, ThreadPool, Value, op_registry};

/// Says where rows of digits are.
pub(super) static FINDER: LazyLock<Network> =
    LazyLock::new(|| Network::new(include_bytes!("../../weights/finder.onnx")));
/// Says what a strip along a row shows.
pub(super) static READER: LazyLock<Network> =
    LazyLock::new(|| Network::new(include_bytes!("../../weights/reader.onnx")));

thread_local! {
    /// The networks are too small to gain from threads, and callers already spread pictures over
    /// as many as the user allows.
    static ONE_THREAD: Arc<ThreadPool> = Arc::new(ThreadPool::with_num_threads(1));
}

/// Planes of numbers, one after another: a picture's channels, or a network's answers.
pub(crate) struct Planes {
    pub(crate) width: usize,
    pub(crate) height: usize,
    pub(crate) values: Vec<f32>,
}

impl Planes {
    /// What the first `N` planes hold at one place.
    pub(crate) fn at<const N: usize>(&self, x: usize, y: usize) -> [f32; N] {
        std::array::from_fn(|plane| self.values[(plane * self.height + y) * self.width + x])
    }
}

/// The probability that a logit stands for.
pub(super) fn probability(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

pub(super) struct Network(Model);

impl Network {
    fn new(onnx: &'static [u8]) -> Self {
        #[rustfmt::skip]
        let operators = op_registry!(
            Abs, Add, AveragePool, Cast, Concat, ConstantOfShape, Conv, ConvTranspose, Div, Mul, Pad,
            Reciprocal, ReduceMean, Relu, Reshape, Slice, Sqrt, Sub, Transpose
        );
        let load = || ModelOptions::with_ops(operators).load_static_slice(onnx);
        Self(load().expect("the stored network is valid"))
    }

    /// The answers for a picture of three planes, whose sides are multiples of 8.
    pub(super) fn run(&self, picture: Planes) -> Planes {
        let input = Value::from_shape([1, 3, picture.height, picture.width], picture.values)
            .expect("a picture has three planes");
        let options = RunOptions::default().with_thread_pool(Some(ONE_THREAD.with(Arc::clone)));
        let output = self.0.run_one(input.into(), Some(options)).expect("the picture's size fits");
        let ([_, _, height, width], values) = output.into_shape_vec().expect("answers are planes");
        Planes { width, height, values }
    }
}
