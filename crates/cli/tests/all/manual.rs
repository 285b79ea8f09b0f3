//! Every `console` example in the README and the manual. `TRYCMD=overwrite` rewrites their output.

use std::fs;
use std::path::Path;

/// The files that a page shows, in blocks that open with a language and a file name.
fn files_shown(page: &str) -> impl Iterator<Item = (&str, &str)> {
    page.split("```").skip(1).step_by(2).filter_map(|block| {
        let (opening, content) = block.split_once('\n')?;
        Some((opening.split_once(' ')?.1, content))
    })
}

#[test]
fn the_examples_print_what_the_pages_say() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    for page in pages.chain([root.join("README.md")]) {
        // Each page runs in a folder of its own, so that its examples can read and write files.
        let scratch = tempfile::tempdir().unwrap();
        let copy = scratch.path().join(page.file_name().unwrap());
        let (folder, text) = (copy.with_extension("in"), fs::read_to_string(&page).unwrap());
        fs::write(&copy, &text).unwrap();
        fs::create_dir(&folder).unwrap();
        files_shown(&text)
            .for_each(|(name, content)| fs::write(folder.join(name), content).unwrap());

        trycmd::TestCases::new()
            .register_bin("oddsmith", Path::new(env!("CARGO_BIN_EXE_oddsmith")))
            .case(&copy)
            .run();
        if fs::read_to_string(&copy).unwrap() != text {
            fs::copy(&copy, &page).unwrap();
        }
    }
}
