//! Runs the program in a folder of its own, and reads what it wrote.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// An empty folder to work in, which goes when it is dropped.
pub struct Desk(tempfile::TempDir);

impl Desk {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Makes any folders on the way.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), contents).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn csv(&self, name: &str) -> Vec<Row> {
        read_csv(&self.path(name))
    }

    /// Every file under a folder, by its path from there. `""` is the desk itself.
    pub fn files(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        let mut files = BTreeMap::new();
        for entry in fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap) {
            let name = entry.file_name().into_string().unwrap();
            if entry.file_type().unwrap().is_dir() {
                let inside = self.files(Path::new(folder).join(&name).to_str().unwrap());
                files.extend(
                    inside
                        .into_iter()
                        .map(|(inner, bytes)| (format!("{name}/{inner}"), bytes)),
                );
            } else {
                files.insert(name, fs::read(entry.path()).unwrap_or_default());
            }
        }
        files
    }

    /// The program, ready to start in this folder.
    pub fn command(&self, arguments: &[&str]) -> Command {
        let mut command = self.program(env!("CARGO_BIN_EXE_friction"));
        command.args(arguments);
        command
    }

    /// The program, run by someone whom permissions bind. Root they do not.
    #[cfg(unix)]
    pub fn unprivileged(&self) -> Command {
        use std::os::unix::fs::MetadataExt;
        use std::os::unix::process::CommandExt;
        const NOBODY: u32 = 65534;
        if fs::metadata(self.0.path()).unwrap().uid() != 0 {
            return self.command(&[]);
        }
        // The build's folder may be closed to others. A copy that this process wrote could still be
        // open in another test's child, and so refuse to start.
        let script = "cp \"$0\" friction && chmod -R a+rX .";
        let mut copy = self.program("sh");
        Ran::of(copy.args(["-c", script, env!("CARGO_BIN_EXE_friction")])).succeeds();
        let mut command = self.program(self.path("friction"));
        command.uid(NOBODY).gid(NOBODY);
        command
    }

    /// Any program, ready to start in this folder. Nothing that it starts finds a browser.
    pub fn program(&self, name: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(name);
        command
            .current_dir(self.0.path())
            .env("BROWSER", "no-such-browser")
            .env_remove("CLICOLOR_FORCE")
            .env_remove("NO_COLOR");
        command
    }

    pub fn run_with(&self, arguments: &[&str]) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// Runs `friction` with the words of a line, in which double quotes keep words together.
    pub fn run(&self, line: &str) -> Ran {
        self.run_with(&words(line))
    }
}

pub fn words(line: &str) -> Vec<&str> {
    let stretches = line.split('"').zip([false, true].into_iter().cycle());
    stretches
        .flat_map(|(text, quoted)| {
            if quoted {
                vec![text]
            } else {
                text.split_whitespace().collect()
            }
        })
        .collect()
}

#[derive(Debug)]
pub struct Ran {
    pub command: String,
    /// Empty if a signal ended it.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Ran {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let [stdout, stderr] =
            [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Self {
            command: format!("{:?}", command.get_args().collect::<Vec<_>>()),
            code: output.status.code(),
            stdout,
            stderr,
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(
            self.code,
            Some(code),
            "{}\n{}{}",
            self.command,
            self.stdout,
            self.stderr
        );
        self
    }

    #[track_caller]
    pub fn succeeds(self) -> Self {
        self.exits(0)
    }

    /// Asserts that stdout has these words, wherever its lines break.
    #[track_caller]
    pub fn prints(self, words: &str) -> Self {
        assert!(
            flat(&self.stdout).contains(&flat(words)),
            "{} did not print {words:?}:\n{}{}",
            self.command,
            self.stdout,
            self.stderr
        );
        self
    }

    /// The same for stderr.
    #[track_caller]
    pub fn says(self, words: &str) -> Self {
        assert!(
            flat(&self.stderr).contains(&flat(words)),
            "{} did not say {words:?}:\n{}",
            self.command,
            self.stderr
        );
        self
    }

    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.stdout)
            .unwrap_or_else(|error| panic!("{error}:\n{}{}", self.stdout, self.stderr))
    }
}

fn flat(text: &str) -> String {
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// A line of a CSV file. `&row["measure"]` is a cell's text.
#[derive(Debug, Clone, PartialEq)]
pub struct Row(BTreeMap<String, String>);

impl Row {
    #[track_caller]
    pub fn number(&self, column: &str) -> f64 {
        self[column]
            .parse()
            .unwrap_or_else(|_| panic!("no number under {column} in {self:?}"))
    }
}

impl std::ops::Index<&str> for Row {
    type Output = str;

    fn index(&self, column: &str) -> &str {
        self.0
            .get(column)
            .unwrap_or_else(|| panic!("no column {column} in {self:?}"))
    }
}

pub fn read_csv(path: &Path) -> Vec<Row> {
    let mut reader =
        csv::Reader::from_path(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
    let header = reader.headers().unwrap().clone();
    let row = |record: csv::StringRecord| {
        Row(header
            .iter()
            .zip(&record)
            .map(|(name, cell)| (name.into(), cell.into()))
            .collect())
    };
    reader
        .records()
        .map(|record| row(record.unwrap()))
        .collect()
}

/// The one row that has each of these cells.
#[track_caller]
pub fn the_row<'a>(rows: &'a [Row], cells: &[(&str, &str)]) -> &'a Row {
    let found: Vec<&Row> = rows
        .iter()
        .filter(|row| cells.iter().all(|(column, cell)| &row[column] == *cell))
        .collect();
    assert_eq!(found.len(), 1, "rows with {cells:?}: {found:?}");
    found[0]
}

/// A path inside the repository.
pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
