//! Rebuilds the server when a file of the page changes, which `include_dir!` cannot tell Cargo.

fn main() {
    println!("cargo::rerun-if-changed=assets");
}
