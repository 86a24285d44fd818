//! Reading a scenario's file, and finding those that go with a world.

use std::path::{Path, PathBuf};

use super::{Fields, to_lua};
use crate::{
    files::{real_path, with_slashes},
    lua::{
        Script, ScriptError, Value, has_lua_extension, read_script,
        sandbox::Sandbox,
        syntax::{Kind, Node, SyntaxTree},
    },
    name::{Name, Origin, decode_text, is_named},
};

/// The folder that holds a world's scenarios.
pub const FOLDER: &str = "scenarios";
pub const MAX_STEPS: usize = 10_000;
/// Its `wait` and `within` values may add up to this.
const MAX_WAITING: i64 = 1_000_000;

/// One thing that the player does or expects, as it was written.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub fields: Value,
    /// This is `None` unless it is written out in a file, as one that a loop made is not.
    pub line: Option<u32>,
}

impl Step {
    /// The most turns that it asks to wait.
    fn waiting(&self) -> i64 {
        let asked = |key| Fields::integer(self.fields.field(key)).map_or(0, i64::from);
        asked("wait") + asked("within")
    }
}

/// What a player does, from the start of a run.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Scenario {
    pub name: Name,
    /// The file that it was read from, if it was.
    pub path: Option<PathBuf>,
    /// Its named fields other than `name`, which say who plays it.
    pub cast: Vec<(Name, Value)>,
    pub steps: Vec<Step>,
}

impl Scenario {
    pub fn open(path: &Path) -> Result<Self, ScriptError> {
        let script = read_script(path).map_err(|why| format!("{}: {why}", path.display()))?;
        Self::read(path, &script)
    }

    pub fn read(path: &Path, script: &Script) -> Result<Self, ScriptError> {
        let file = with_slashes(path);
        let name = path.file_stem().unwrap_or_default().to_string_lossy().as_ref().into();
        let mut scenario = Self { name, path: Some(path.to_owned()), ..Self::default() };
        let returned = Sandbox::evaluate(&file, &decode_text(script.bytes()))?;
        let Some(Value::Table(entries)) = returned.first() else {
            return Err(scenario.error(None, "a scenario must end with `return { … }`"));
        };
        for (key, value) in entries.iter() {
            match (key, Fields::integer(key)) {
                (Value::Text(key), _) if key.as_str() == "name" => {
                    let wrong = || scenario.error(None, "`name` must be some text in quotes");
                    scenario.name = Fields::words(value).ok_or_else(wrong)?;
                }
                (Value::Text(key), _) => scenario.cast.push((key.clone(), value.clone())),
                (_, Some(number)) if usize::try_from(number) == Ok(scenario.steps.len() + 1) => {
                    scenario.steps.push(Step { fields: value.clone(), line: None });
                }
                _ => {
                    let missing = scenario.steps.len() + 1;
                    return Err(scenario.error(
                        None,
                        &format!("step {missing} is nil, though [{}] is not", to_lua(key)),
                    ));
                }
            }
        }
        if scenario.steps.len() > MAX_STEPS {
            return Err(scenario.error(None, &format!("a scenario has at most {MAX_STEPS} steps")));
        }
        if scenario.steps.iter().map(Step::waiting).sum::<i64>() > MAX_WAITING {
            let message = format!("a scenario may wait for at most {MAX_WAITING} turns in all");
            return Err(scenario.error(None, &message));
        }
        let lines = script.syntax().map(lines_of_steps).unwrap_or_default();
        if lines.len() == scenario.steps.len() {
            scenario.steps.iter_mut().zip(lines).for_each(|(step, line)| step.line = Some(line));
        }
        Ok(scenario)
    }

    /// Reads one step, as it is typed in the window. Its braces may be left out.
    pub fn read_step(text: &str) -> Result<Value, String> {
        let text = text.trim().trim_end_matches(',');
        let code = if text.starts_with('{') {
            format!("return {text}")
        } else {
            format!("return {{{text}\n}}")
        };
        let returned = Sandbox::evaluate("step", &code).map_err(|error| error.message)?;
        Ok(returned.into_iter().next().unwrap_or_default())
    }

    /// An error in the step with this index, or with `None` in the scenario as a whole.
    pub fn error(&self, step: Option<usize>, message: &str) -> ScriptError {
        let file = self.path.as_deref().map(with_slashes);
        let line = step.and_then(|index| self.steps.get(index)?.line);
        if let Some((file, line)) = file.as_deref().zip(line) {
            return ScriptError::from(message.to_owned())
                .at(Some(Origin { file: file.into(), line }));
        }
        let step = step.map(|index| format!("step {}", index + 1));
        let parts: Vec<_> = file.into_iter().chain(step).chain([message.to_owned()]).collect();
        parts.join(": ").into()
    }
}

/// The line of each unnamed field of the table that a file returns.
fn lines_of_steps(tree: &SyntaxTree) -> Vec<u32> {
    let returned =
        tree.nodes().rfind(|node| node.kind() == Kind::Return && node.function().is_none());
    let table = returned
        .and_then(|statement| statement.descendants().rfind(|node| node.kind() == Kind::Table));
    let is_unnamed = |field: &Node| field.kind() != Kind::Field || field.children().len() == 1;
    table.into_iter().flat_map(Node::children).filter(is_unnamed).map(Node::line).collect()
}

/// The `scenarios` folder of what was opened from `input`, and the scenarios in it by name.
///
/// The folder is beside `world/`, or beside the file. For a folder that holds `world/`, it is inside.
pub fn scenarios_for(input: &Path) -> (PathBuf, Vec<PathBuf>) {
    let is_world = |folder: &Path| real_path(folder).is_ok_and(|whole| whole.ends_with("world"));
    let mut home = if input.is_dir() { input } else { input.parent().unwrap_or(input) }.to_owned();
    if is_world(&Path::new(".").join(&home)) && !home.join(FOLDER).is_dir() {
        home = if home.ends_with("world") { home.with_file_name("") } else { home.join("..") };
    }
    let folder = home.join(FOLDER);
    let files = scenarios_in(&folder);
    (folder, files)
}

/// The file that the user means by `written`: a path, or a name among the scenarios of `input`.
pub fn find(written: &Path, input: &Path) -> Result<PathBuf, String> {
    if written.is_file() {
        return Ok(written.to_owned());
    }
    let (folder, files) = scenarios_for(input);
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let is_meant = |file: &&PathBuf| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        [&*name, &stem(file)].iter().any(|name| is_named(name, &written.to_string_lossy()))
    };
    files.iter().find(is_meant).cloned().ok_or_else(|| {
        let known: Vec<_> = files.iter().map(|file| stem(file)).collect();
        let known = if known.is_empty() { "none".to_owned() } else { known.join(", ") };
        format!("there is no scenario {}; {} has {known}", written.display(), folder.display())
    })
}

/// The Lua files in a folder, by name.
pub fn scenarios_in(folder: &Path) -> Vec<PathBuf> {
    let entries = folder.read_dir().into_iter().flatten().flatten();
    // Hidden files are the twins and backups that macOS and editors make.
    let shown = entries.filter(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<_> = shown
        .map(|entry| entry.path())
        .filter(|path| has_lua_extension(path) && path.is_file())
        .collect();
    files.sort();
    files
}
