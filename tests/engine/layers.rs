use crate::support::project_file;
use std::path::Path;

/// A module may import those of later layers only.
const LAYERS: [&[&str]; 6] =
    [&["web"], &["report"], &["study"], &["run"], &["table", "learn", "grid"], &["numeric"]];
const BROWSER_CRATES: [&str; 4] = ["web_sys", "js_sys", "wasm_bindgen", "leptos"];

fn sources(folder: &Path) -> String {
    let read =
        |path: &Path| if path.is_dir() { sources(path) } else { std::fs::read_to_string(path).unwrap() };
    folder.read_dir().unwrap().map(|entry| read(&entry.unwrap().path())).collect()
}

#[test]
fn imports_point_down_and_only_the_page_knows_the_browser() {
    for (depth, modules) in LAYERS.iter().enumerate() {
        for &module in *modules {
            let source = sources(&project_file("src").join(module));
            for used in source.split("crate::").skip(1).map(|rest| rest.split([':', ';']).next().unwrap()) {
                assert!(
                    used == module || LAYERS[depth + 1..].concat().contains(&used),
                    "{module} imports {used}"
                );
            }
            assert_eq!(BROWSER_CRATES.iter().any(|name| source.contains(name)), module == "web", "{module}");
        }
    }
}
