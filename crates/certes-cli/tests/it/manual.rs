//! Runs the `console` blocks of the README and the manual from the root of the repository.

#[test]
fn the_manual_shows_what_the_program_prints() {
    let root = certes_testkit::root();
    // `CERTES_PAGE=mines` runs docs/mines*.md alone, and `TRYCMD=overwrite` brings them up to date.
    let page = std::env::var("CERTES_PAGE").unwrap_or_default();
    std::env::set_current_dir(&root).unwrap();
    let cases = trycmd::TestCases::new();
    cases.register_bin("certes", std::path::Path::new(env!("CARGO_BIN_EXE_certes")));
    cases.case(format!("docs/{page}*.md"));
    if page.is_empty() {
        cases.case("README.md");
    }
}
