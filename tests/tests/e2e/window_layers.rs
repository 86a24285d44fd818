//! The window's imports point down, read from its sources.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use watchpost_tests::support::repository;

/// The layers are listed from the top down.
const LAYERS: [&str; 6] = ["shell", "games", "tools", "session", "widgets", "system"];

/// A path from `window`, such as `tools::doctor::panel`.
type ItemPath = Vec<String>;

/// Each module's code, less its comments and its tests.
fn read_modules(folder: &Path, module: &[String], into: &mut BTreeMap<ItemPath, String>) {
    for entry in fs::read_dir(folder).expect("a folder of sources") {
        let path = entry.expect("a source").path();
        let name = path.file_stem().expect("a name").to_string_lossy().into_owned();
        let child = if name == "mod" { module.to_vec() } else { [module, &[name]].concat() };
        if path.is_dir() {
            read_modules(&path, &child, into);
        } else {
            let text = fs::read_to_string(&path).expect("a source");
            let code = text.lines().take_while(|line| *line != "#[cfg(test)]");
            let code: Vec<_> = code.filter(|line| !line.trim().starts_with("//")).collect();
            let code = code.join("\n").replace("pub(crate) use", "pub use");
            into.insert(child, code.replace("pub(super) use", "pub use"));
        }
    }
}

/// Reads one path, or a tree of them in braces, from the start of `text`. Returns what follows.
fn read_tree<'a>(text: &'a str, mut path: ItemPath, found: &mut Vec<ItemPath>) -> &'a str {
    if let Some(mut rest) = text.strip_prefix('{') {
        loop {
            rest = rest.trim_start_matches([',', ' ', '\n']);
            if let Some(after) = rest.strip_prefix('}') {
                return after;
            }
            rest = read_tree(rest, path.clone(), found);
            rest = &rest[rest.find([',', '}']).expect("a closing brace")..];
        }
    }
    let end = text.find(|letter: char| !letter.is_alphanumeric() && letter != '_');
    let (segment, rest) = text.split_at(end.unwrap_or(text.len()));
    match segment {
        "super" => _ = path.pop(),
        "self" => {}
        _ => path.push(segment.to_owned()),
    }
    if let Some(rest) = rest.strip_prefix("::") {
        return read_tree(rest, path, found);
    }
    found.push(path);
    rest
}

/// Every path that the code names, from the root of the crate.
fn paths_in(module: &[String], code: &str) -> Vec<ItemPath> {
    let own = [&["window".to_owned()], module].concat();
    let mut found = Vec::new();
    for (start, _) in code.match_indices("crate::") {
        read_tree(&code[start + "crate::".len()..], Vec::new(), &mut found);
    }
    for (start, _) in code.match_indices("super::") {
        if !code[..start].ends_with("::") {
            read_tree(&code[start..], own.clone(), &mut found);
        }
    }
    for (start, _) in code.match_indices("pub use ") {
        read_tree(&code[start + "pub use ".len()..], own.clone(), &mut found);
    }
    found.retain(|path| path.first().is_some_and(|first| first == "window"));
    found.into_iter().map(|path| path[1..].to_vec()).collect()
}

/// Finds for each module the modules that define what it names. A re-export counts as its original.
fn imports(modules: &BTreeMap<ItemPath, String>) -> BTreeMap<ItemPath, BTreeSet<ItemPath>> {
    let module_of = |path: &[String]| {
        let mut prefixes = (0..=path.len()).rev().map(|length| &path[..length]);
        prefixes.find(|prefix| modules.contains_key(*prefix)).unwrap_or_default().to_vec()
    };
    let definer = |path: &ItemPath| {
        let named = module_of(path);
        let is_folder = modules[&named].contains("pub use ");
        let exports = if is_folder { paths_in(&named, &modules[&named]) } else { Vec::new() };
        let original = exports.iter().find(|export| export.last() == path.get(named.len()));
        original.map_or(named.clone(), |original| module_of(original))
    };
    let imports_of = |(module, code): (&ItemPath, &String)| {
        // A module re-exports its own macros.
        let named = paths_in(module, code);
        (module.clone(), named.iter().map(definer).filter(|other| other != module).collect())
    };
    modules.iter().map(imports_of).collect()
}

fn faults(modules: &BTreeMap<ItemPath, String>) -> Vec<String> {
    let layer = |module: &ItemPath| {
        let position = |name| LAYERS.iter().position(|layer| layer == name);
        module.first().map(|name| position(name).unwrap_or_else(|| panic!("{name} is no layer")))
    };
    let is_other_game = |from: &ItemPath, to: &ItemPath| {
        [from, to].iter().all(|path| path.len() > 2 && path[0] == "games") && from[1] != to[1]
    };
    let imports = imports(modules);
    let mut faults = Vec::new();
    for (module, imported) in &imports {
        let name = module.join("::");
        for other in imported {
            if layer(other) < layer(module) || is_other_game(module, other) {
                faults.push(format!("{name} imports {}", other.join("::")));
            }
        }
        let mut reached = BTreeSet::new();
        let mut pending: Vec<_> = imported.iter().collect();
        while let Some(next) = pending.pop() {
            if reached.insert(next) {
                pending.extend(&imports[next]);
            }
        }
        if reached.contains(module) {
            faults.push(format!("{name} is in a cycle"));
        }
    }
    faults
}

fn window() -> BTreeMap<ItemPath, String> {
    let mut modules = BTreeMap::new();
    read_modules(&repository().join("app/src/window"), &[], &mut modules);
    modules
}

#[test]
fn imports_point_down_and_form_no_cycle() {
    assert_eq!(faults(&window()), Vec::<String>::new());
}

#[test]
fn an_upward_import_and_a_cycle_are_found() {
    let mut modules = window();
    let theme = modules.get_mut(&["widgets", "theme"].map(String::from)[..]).unwrap();
    theme.push_str("use crate::window::{session::{Filter, Request as Other}};");
    theme.push_str("fn f() { super::basic::empty() }");
    let faults = faults(&modules);
    assert!(faults.contains(&"widgets::theme imports session::request".to_owned()), "{faults:?}");
    assert!(faults.contains(&"widgets::basic is in a cycle".to_owned()), "{faults:?}");
}

#[test]
fn tools_and_games_neither_change_the_session_nor_use_the_memory_of_egui() {
    for (module, code) in window() {
        if module.first().is_some_and(|layer| layer == "tools" || layer == "games") {
            for banned in ["&mut Session", ".data_mut("] {
                assert!(!code.contains(banned), "{} has {banned}", module.join("::"));
            }
        }
    }
}
