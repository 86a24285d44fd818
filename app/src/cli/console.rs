//! Where subcommands print. Everything passes through here, so that no name from a file can
//! send control characters to a terminal.

use std::{
    fmt::{Display, Write as _},
    io::{self, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use unicode_width::UnicodeWidthStr as _;
use watchpost_core::{explanation::Phrase, name::decode_text, progress::Progress, table::Table};

/// Where a command prints its answer and its complaints.
pub struct Console<'a> {
    out: &'a mut dyn Write,
    err: &'a mut dyn Write,
    /// The first failure to write. Later output is dropped, and the command keeps its exit status.
    failure: Option<io::Error>,
    /// Progress is drawn on the process's own standard error.
    pub shows_progress: bool,
    /// A person is reading standard output, and not another program.
    pub is_terminal: bool,
}

impl<'a> Console<'a> {
    pub fn new(out: &'a mut dyn Write, err: &'a mut dyn Write) -> Self {
        Self { out, err, failure: None, shows_progress: false, is_terminal: false }
    }

    /// Prints text of our own as it is.
    pub(super) fn verbatim(&mut self, text: &[u8]) {
        if self.failure.is_none() {
            self.failure = self.out.write_all(text).err();
        }
    }

    /// Prints text from the user's files: byte for byte to a program, and escaped on a terminal.
    pub(super) fn file_contents(&mut self, bytes: &[u8]) {
        if !self.is_terminal {
            return self.verbatim(bytes);
        }
        for line in decode_text(bytes).lines() {
            let columns: Vec<_> = line.split('\t').map(printable).collect();
            self.verbatim(format!("{}\n", columns.join("\t")).as_bytes());
        }
    }

    /// Prints one line. A line break within it is escaped like any other control character.
    pub fn line(&mut self, text: impl Display) {
        self.verbatim(format!("{}\n", printable(text.to_string().trim_end())).as_bytes());
    }

    /// Prints a message, which may have several lines, on standard error.
    pub fn complain(&mut self, text: impl Display) {
        for line in text.to_string().lines() {
            // There is nowhere left to report a failure to.
            let _ = writeln!(self.err, "{}", printable(&line.replace('\t', "    ")));
        }
    }

    pub fn notes(&mut self, notes: impl IntoIterator<Item = impl Display>) {
        for (index, note) in notes.into_iter().enumerate() {
            if index == 0 {
                self.line("");
            }
            self.line(format_args!("note: {note}"));
        }
    }

    /// Prints notes on standard error, for when standard output has no room for them.
    pub fn notes_aside(&mut self, notes: impl IntoIterator<Item = impl Display>) {
        for note in notes {
            self.complain(format_args!("note: {note}"));
        }
    }

    /// Prints one object on one line. JSON leaves some control characters bare, and these are escaped too.
    pub(crate) fn json(&mut self, object: &impl Serialize) {
        // A `Value` has its keys in order, whatever the order of the fields.
        self.line(serde_json::to_value(object).expect("every key is text"));
    }

    /// [`Self::json`], with the notes as one more field.
    pub(crate) fn json_with_notes(&mut self, object: impl Serialize, notes: &[Phrase]) {
        #[derive(Serialize)]
        struct WithNotes<'a, Object> {
            #[serde(flatten)]
            object: Object,
            notes: &'a [Phrase],
        }
        self.json(&WithNotes { object, notes });
    }

    /// Columns of numbers are aligned right, and others left. An empty header prints no row.
    pub fn table<R: AsRef<[String]>>(
        &mut self,
        header: &[&str],
        rows: impl IntoIterator<Item = R>,
    ) {
        let escaped = |row: R| row.as_ref().iter().map(|cell| printable(cell)).collect();
        let rows: Vec<Vec<String>> = rows.into_iter().map(escaped).collect();
        let header: Vec<_> = header.iter().map(|title| printable(title)).collect();
        let lines = || (!header.is_empty()).then_some(&header).into_iter().chain(&rows);
        let columns: Vec<_> = (0..lines().map(Vec::len).max().unwrap_or(0))
            .map(|column| {
                let widths = lines().filter_map(|row| Some(row.get(column)?.width()));
                let mut cells = rows.iter().filter_map(|row| row.get(column));
                (widths.max().unwrap_or(0), cells.all(|cell| is_numeric(cell)))
            })
            .collect();
        for row in lines() {
            let mut line = String::new();
            for (cell, &(width, numeric)) in row.iter().zip(&columns) {
                let padding = " ".repeat(width - cell.width());
                line.extend(
                    if numeric { [&padding, cell] } else { [cell, &padding] }.map(String::as_str),
                );
                line.push_str("  ");
            }
            self.line(line);
        }
    }

    pub fn heading(&mut self, title: &str, is_first: bool) {
        if !is_first {
            self.line("");
        }
        self.line(format_args!("== {title}"));
    }

    pub fn data(&mut self, table: &Table) {
        let rows =
            table.rows.iter().map(|row| row.iter().map(ToString::to_string).collect::<Vec<_>>());
        self.table(&table.columns, rows);
        if table.rows.is_empty() {
            self.line("none");
        }
    }

    /// Makes a bar that is drawn only on a terminal, and clears itself when dropped.
    pub fn progress(&self, length: u64, unit: &'static str) -> ProgressBar {
        if !self.shows_progress {
            return ProgressBar::hidden();
        }
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg}, {eta} left");
        ProgressBar::new(length)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_message(unit)
    }

    /// Does `work` while a bar follows its progress. A panic in it reaches the caller.
    pub fn follow<T>(&self, unit: &'static str, work: impl FnOnce(&Progress) -> T) -> T {
        let progress = &Progress::default();
        if !self.shows_progress {
            return work(progress);
        }
        let bar = self.progress(1, unit);
        // The bar's thread ends when `finished` is dropped, which a panic does too.
        let (finished, waiting) = mpsc::channel::<()>();
        thread::scope(|scope| {
            scope.spawn(move || {
                while waiting.recv_timeout(Duration::from_millis(100))
                    == Err(RecvTimeoutError::Timeout)
                {
                    let (done, planned) = progress.counts();
                    bar.set_length(planned);
                    bar.set_position(done);
                }
            });
            let result = work(progress);
            drop(finished);
            result
        })
    }

    /// A reader that stopped listening, as `head` does, is no failure.
    pub(super) fn finish(&mut self) -> io::Result<()> {
        match self.failure.take().map_or_else(|| self.out.flush(), Err) {
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => Ok(()),
            outcome => outcome,
        }
    }
}

fn is_numeric(cell: &str) -> bool {
    cell.chars().all(|c| c.is_ascii_digit() || "+-./%".contains(c))
}

/// Writes control characters, and those that reverse text, as JSON would escape them.
pub(super) fn printable(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() || matches!(c, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}') {
            let _ = write!(safe, "\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe
}

#[cfg(test)]
mod tests {
    use super::*;

    fn printed(print: impl FnOnce(&mut Console)) -> String {
        let mut out = Vec::new();
        print(&mut Console::new(&mut out, &mut io::sink()));
        String::from_utf8(out).unwrap()
    }

    #[test]
    fn a_table_aligns_numbers_right_and_escapes_names() {
        let rows = [["a\u{1b}", "7"], ["é", "120"]].map(|row| row.map(String::from));
        let text = printed(|console| console.table(&["name", "hp"], rows));
        assert_eq!(text, "name      hp\na\\u001b    7\né        120\n");
    }

    #[test]
    fn wide_and_combining_characters_keep_the_columns_in_line() {
        let rows =
            [["番兵長", "7"], ["e\u{301}", "12"], ["orc", "3"]].map(|row| row.map(String::from));
        let text = printed(|console| console.table(&["name", "hp"], rows));
        assert_eq!(text, "name    hp\n番兵長   7\ne\u{301}       12\norc      3\n");
    }

    #[test]
    fn json_stays_the_same_value_without_bare_controls() {
        let value = serde_json::json!({"name": "a\u{9b}\u{7f}\n"});
        let text = printed(|console| console.json(&value));
        assert!(text.is_ascii() && !text.contains('\u{7f}'));
        assert_eq!(serde_json::from_str::<serde_json::Value>(&text).unwrap(), value);
    }

    #[test]
    fn a_panic_on_a_worker_thread_reaches_the_caller_with_or_without_a_bar() {
        for shows_progress in [false, true] {
            let outcome = std::panic::catch_unwind(|| {
                printed(|console| {
                    console.shows_progress = shows_progress;
                    console.follow("turns", |_| {
                        thread::scope(|scope| _ = scope.spawn(|| panic!("a worker's fault")));
                    });
                })
            });
            assert!(outcome.is_err());
        }
    }

    struct Failing(io::ErrorKind);

    impl Write for Failing {
        fn write(&mut self, _: &[u8]) -> io::Result<usize> {
            Err(self.0.into())
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    #[test]
    fn a_closed_pipe_is_fine_but_a_full_disk_is_not() {
        for (kind, fine) in [(io::ErrorKind::BrokenPipe, true), (io::ErrorKind::StorageFull, false)]
        {
            let mut out = Failing(kind);
            let mut err = io::sink();
            let mut console = Console::new(&mut out, &mut err);
            console.line("text");
            assert_eq!(console.finish().is_ok(), fine);
        }
    }
}
