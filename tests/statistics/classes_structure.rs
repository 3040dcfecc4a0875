//! The shape of `src/mixture`, read from its source: no circle of imports, and no family named outside its folder.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// A module's path under `mixture`, such as `["fit", "pass"]`.
type Module = Vec<String>;
type Graph = BTreeMap<Module, BTreeSet<Module>>;

/// Each module's code without its comments. Tests are left out, since they may use anything.
fn sources() -> BTreeMap<Module, String> {
    let mut sources = BTreeMap::new();
    let mut folders = vec![(Path::new(env!("CARGO_MANIFEST_DIR")).join("src/mixture"), Module::new())];
    while let Some((folder, parent)) = folders.pop() {
        for path in std::fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
            let name = path.file_stem().unwrap().to_str().unwrap().to_string();
            let module: Module = parent.iter().cloned().chain((name != "mod").then(|| name.clone())).collect();
            if path.is_dir() {
                folders.push((path, module));
            } else if name != "tests" {
                let text = std::fs::read_to_string(path).unwrap();
                let code: Vec<&str> = text.lines().map(|line| line.split("//").next().unwrap()).collect();
                sources.insert(module, code.join("\n"));
            }
        }
    }
    sources
}

/// Every path in the code, as its segments. `a::{b, c::d}` gives `a::b` and `a::c::d`.
fn paths(code: &str) -> Vec<Vec<&str>> {
    let (mut paths, mut prefixes, mut path) = (Vec::new(), Vec::<Vec<&str>>::new(), Vec::new());
    let mut rest = code;
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|letter: char| !letter.is_alphanumeric() && letter != '_').unwrap_or(rest.len());
        if word > 0 {
            path.push(&rest[..word]);
            rest = &rest[word..];
        } else if let Some(after) = rest.strip_prefix("::{") {
            prefixes.push(path.clone());
            rest = after;
        } else if let Some(after) = rest.strip_prefix("::") {
            rest = after;
        } else {
            if prefixes.last() != Some(&path) && path.len() > 1 {
                paths.push(path);
            }
            if first == '}' {
                prefixes.pop();
            }
            path = prefixes.last().cloned().unwrap_or_default();
            rest = &rest[first.len_utf8()..];
        }
    }
    paths
}

/// The module that a path leads to from `from`. A re-exported name leads to the module that re-exports it.
fn target(from: &Module, path: &[&str], sources: &BTreeMap<Module, String>) -> Option<Module> {
    let (mut module, rest) = match path {
        ["crate", "mixture", rest @ ..] if !rest.is_empty() => (Module::new(), rest),
        ["crate", ..] => return None,
        ["self", rest @ ..] => (from.clone(), rest),
        _ => (from.clone(), path),
    };
    for &segment in rest {
        let child = [module.clone(), vec![segment.into()]].concat();
        if segment == "super" {
            module.pop()?;
        } else if sources.contains_key(&child) {
            module = child;
        } else {
            break;
        }
    }
    Some(module)
}

/// The public methods in a file's `impl` blocks for a type, and the code of those blocks.
fn methods<'a>(code: &'a str, of: &str) -> (Vec<&'a str>, String) {
    let is_wanted = |block: &&str| block.lines().next().unwrap().split([' ', '<']).any(|word| word == of);
    let blocks: Vec<&str> =
        code.split("\nimpl").skip(1).filter(is_wanted).map(|block| block.split("\n}").next().unwrap()).collect();
    let signatures = blocks.iter().flat_map(|block| block.lines()).filter(|line| line.starts_with("    pub"));
    (signatures.filter_map(|line| line.split_once("fn ")?.1.split(['(', '<']).next()).collect(), blocks.concat())
}

fn imports(sources: &BTreeMap<Module, String>) -> Graph {
    let mut graph = Graph::new();
    for (module, code) in sources {
        let mut used: BTreeSet<Module> = paths(code).iter().filter_map(|path| target(module, path, sources)).collect();
        // Several files add methods to these types, and a call to one needs no import.
        for (of, variable) in [("Fitted", "fitted"), ("Estimates", "estimates"), ("Classes", "classes")] {
            let own_blocks = methods(code, of).1;
            let calls = |name: &&str| {
                own_blocks.contains(&format!("self.{name}(")) || code.contains(&format!("{variable}.{name}("))
            };
            let callees = sources.iter().filter(|(_, other)| methods(other, of).0.iter().any(calls));
            used.extend(callees.map(|(other, _)| other.clone()));
        }
        used.remove(module);
        graph.insert(module.clone(), used);
    }
    graph
}

/// The modules that are on a circle or lead to one, which are left when those that use no other are taken away.
fn circular(mut graph: Graph) -> Vec<Module> {
    while let Some(free) = graph.keys().find(|module| graph[*module].iter().all(|used| !graph.contains_key(used))) {
        graph.remove(&free.clone());
    }
    graph.into_keys().collect()
}

/// The graph with every module merged into its ancestor at `depth`.
fn by_folder(graph: &Graph, depth: usize) -> Graph {
    let folder = |module: &Module| module[..depth.min(module.len())].to_vec();
    let mut folders = Graph::new();
    for (module, used) in graph {
        let others = used.iter().map(folder).filter(|other| *other != folder(module));
        folders.entry(folder(module)).or_default().extend(others);
    }
    folders
}

fn module(path: &str) -> Module {
    path.split('/').map(String::from).collect()
}

#[test]
fn no_files_or_folders_import_each_other_in_a_circle() {
    let graph = imports(&sources());
    for depth in [1, 2, usize::MAX] {
        assert_eq!(circular(by_folder(&graph, depth)), Vec::<Module>::new(), "at depth {depth}");
    }
}

#[test]
fn a_planted_circle_is_found() {
    let planted = [
        ("spec", "use super::{error::ClassError, model::Model};"),
        ("sample/weights", "use crate::mixture::{ClassError};"),
        ("kernel/roots", "use super::Joint;"),
        ("analysis", "impl Fitted<'_> {\n    fn new(self) { self.residuals(); }\n}"),
    ];
    for (file, code) in planted {
        let mut sources = sources();
        *sources.get_mut(&module(file)).unwrap() += &format!("\n{code}\n");
        assert!(circular(imports(&sources)).contains(&module(file)), "{code}");
    }
}

#[test]
fn only_the_settings_and_the_registry_name_a_family() {
    let sources = sources();
    let family_of = |module: &Module| match &module[..] {
        [folder, family, ..] if folder == "families" && family != "interface" => Some(family.clone()),
        _ => None,
    };
    let families: BTreeSet<String> = sources.keys().filter_map(family_of).collect();
    assert!(families.contains("nominal") && families.contains("normal"));
    for (file, code) in sources.iter().filter(|(file, _)| ![module("settings"), module("families")].contains(file)) {
        for path in paths(code) {
            let named = match &path[..] {
                [.., "Family", variant] => Some(variant.to_lowercase()).filter(|name| families.contains(name)),
                [modules @ .., _] => modules.iter().find(|name| families.contains(**name)).map(|name| name.to_string()),
                [] => None,
            };
            assert!(named.is_none() || named == family_of(file), "{file:?} names {}", path.join("::"));
        }
    }
}
