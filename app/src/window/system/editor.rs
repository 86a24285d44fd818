//! Opening a file in the user's own editor.

use std::{
    env,
    ffi::OsString,
    path::{MAIN_SEPARATOR, Path},
    process::{Command, ExitStatus, Stdio},
};

/// These need a terminal, which a window does not have.
const IN_A_TERMINAL: [&str; 12] =
    ["ed", "helix", "hx", "joe", "kak", "mcedit", "micro", "nano", "nvim", "pico", "vi", "vim"];

/// What opens a text file where the user has named no editor. On Windows, what is registered for
/// a script may well run it.
const SYSTEM_EDITOR: &[&str] = match () {
    () if cfg!(windows) => &["notepad"],
    () if cfg!(target_os = "macos") => &["open", "-t"],
    () => &["xdg-open"],
};

/// The first of `settings` that names an editor with a window of its own, at this line of the file.
fn command_line(settings: &[String], file: &Path, line: u32) -> Vec<OsString> {
    let program = |words: &[String]| {
        Some(Path::new(words.first()?).file_stem()?.to_string_lossy().to_lowercase())
    };
    let words = |setting: &String| {
        if Path::new(setting).is_file() {
            Some(vec![setting.clone()])
        } else {
            // A backslash in a Windows path is no escape.
            shlex::split(&setting.replace(MAIN_SEPARATOR, "/"))
        }
    };
    let has_window = |words: &Vec<String>| {
        program(words).is_some_and(|name| !IN_A_TERMINAL.contains(&name.as_str()))
    };
    let editor = settings.iter().filter_map(words).find(has_window);
    let editor = editor.unwrap_or_else(|| SYSTEM_EDITOR.iter().map(ToString::to_string).collect());
    let mut with_line = file.as_os_str().to_owned();
    with_line.push(format!(":{line}"));
    let place: Vec<OsString> = match program(&editor).unwrap_or_default().as_str() {
        "code" | "code-insiders" | "codium" | "cursor" => vec!["--goto".into(), with_line],
        "subl" | "sublime_text" | "zed" | "zeditor" => vec![with_line],
        "emacs" | "emacsclient" | "geany" | "gedit" | "gvim" | "mvim" => {
            vec![format!("+{line}").into(), file.into()]
        }
        "clion" | "idea" | "kate" | "kwrite" => {
            vec!["--line".into(), line.to_string().into(), file.into()]
        }
        "notepad++" => vec![format!("-n{line}").into(), file.into()],
        _ => vec![file.into()],
    };
    editor.into_iter().map(OsString::from).chain(place).collect()
}

/// Blocks for as long as the editor's command runs.
pub(crate) fn open_in_editor(file: &Path, line: u32) -> Result<(), String> {
    let settings: Vec<_> = ["VISUAL", "EDITOR"].into_iter().flat_map(env::var).collect();
    let file = std::path::absolute(file).map_err(|error| error.to_string())?;
    run(&command_line(&settings, &file, line))
}

fn run(words: &[OsString]) -> Result<(), String> {
    let start = || -> anyhow::Result<ExitStatus> {
        // Windows itself looks only for an `.exe`, and VS Code's command is `code.cmd`.
        let mut command = Command::new(which::which(&words[0])?);
        #[cfg(windows)]
        super::windows::without_console(&mut command);
        Ok(command.args(&words[1..]).stdin(Stdio::null()).status()?)
    };
    let cause = match start() {
        Ok(status) if status.success() => return Ok(()),
        Ok(status) => format!("ended with {status}"),
        Err(error) => format!("cannot be started ({error})"),
    };
    Err(format!(
        "{} {cause}. Set VISUAL to your editor's command, such as code or gvim.",
        words[0].display()
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(settings: &[&str]) -> Vec<OsString> {
        let settings: Vec<_> = settings.iter().map(ToString::to_string).collect();
        command_line(&settings, Path::new("/my world/a.lua"), 7)
    }

    #[test]
    fn an_editor_is_told_the_line_in_its_own_way() {
        assert_eq!(words(&["code -r"]), ["code", "-r", "--goto", "/my world/a.lua:7"]);
        assert_eq!(words(&["vim", "'/my apps/gvim'"]), ["/my apps/gvim", "+7", "/my world/a.lua"]);
        assert_eq!(words(&["unheard-of"]), ["unheard-of", "/my world/a.lua"]);
        assert_eq!(words(&["", "nano"]), [SYSTEM_EDITOR, &["/my world/a.lua"]].concat());
    }

    #[cfg(windows)]
    #[test]
    fn a_batch_file_is_started_by_a_path_with_backslashes_and_no_extension() {
        let folder = tempfile::tempdir().unwrap();
        std::fs::write(folder.path().join("code.cmd"), "@echo %1 %2 >\"%~dp0told\"").unwrap();
        let setting = format!("\"{}\" -r", folder.path().join("code").display());
        run(&words(&[&setting])).unwrap();
        let told = std::fs::read_to_string(folder.path().join("told")).unwrap();
        assert_eq!(told.replace('"', "").trim(), "-r --goto");
    }

    #[test]
    fn an_editor_that_is_not_there_is_named() {
        let folder = tempfile::tempdir().unwrap();
        let error = run(&[folder.path().join("no-editor").into()]).unwrap_err();
        assert!(
            error.contains("no-editor cannot be started") && error.contains("VISUAL"),
            "{error}"
        );
    }
}
