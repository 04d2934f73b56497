//! The page's files, built into the program.

use axum::Router;
use axum::http::header;
use axum::routing::get;
use include_dir::{Dir, DirEntry, File, include_dir};

static ASSETS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/assets");

/// A route for each file, so that no path in a request is ever looked up anywhere.
pub(crate) fn routes() -> Router {
    files(&ASSETS).into_iter().fold(Router::new(), |router, file| {
        let name = file.path().to_string_lossy().replace('\\', "/");
        let route = if name == "index.html" { "/".to_owned() } else { format!("/{name}") };
        let response = ([(header::CONTENT_TYPE, media_type(&name))], file.contents());
        router.route(&route, get(move || std::future::ready(response.clone())))
    })
}

fn files(folder: &'static Dir<'static>) -> Vec<&'static File<'static>> {
    let within = |entry: &'static DirEntry<'static>| match entry {
        DirEntry::Dir(folder) => files(folder),
        DirEntry::File(file) => vec![file],
    };
    folder.entries().iter().flat_map(within).collect()
}

fn media_type(name: &str) -> &'static str {
    match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        Some("jpg") => "image/jpeg",
        _ => "text/plain; charset=utf-8",
    }
}
