//! What the integration tests share. Each uses only a part of it.
#![allow(dead_code, reason = "each test is a crate of its own")]

pub mod sql_case;

use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use serde_json::Value;

/// The native command, unless `SCD` names another: `scripts/test` also tries the npm package's.
pub fn scd_path() -> PathBuf {
    match std::env::var("SCD") {
        Ok(other) => path(&other),
        Err(_) => env!("CARGO_BIN_EXE_scd").into(),
    }
}

pub fn command() -> Command {
    Command::new(scd_path())
}

pub struct Output {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

impl Output {
    pub fn json_lines(&self) -> Vec<Value> {
        self.stdout
            .lines()
            .map(|line| serde_json::from_str(line).unwrap())
            .collect()
    }
}

/// A temporary folder.
pub struct Folder(tempfile::TempDir);

impl Folder {
    pub fn new(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        for (path, text) in files {
            folder.write(path, text);
        }
        folder
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    pub fn read(&self, path: &str) -> String {
        std::fs::read_to_string(self.path(path)).unwrap()
    }

    pub fn write(&self, path: &str, text: &str) {
        std::fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        std::fs::write(self.path(path), text).unwrap();
    }

    pub fn scd(&self, arguments: &str, input: &str) -> Output {
        finish(
            command()
                .args(arguments.split(' '))
                .current_dir(self.path("")),
            input,
        )
    }
}

pub fn scd(arguments: &[&str], input: &str) -> Output {
    finish(command().args(arguments), input)
}

fn finish(command: &mut Command, input: &str) -> Output {
    let mut child = command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();

    // A command that fails early may not read its input.
    child.stdin.take().unwrap().write_all(input.as_bytes()).ok();

    let output = child.wait_with_output().unwrap();
    Output {
        status: output.status.code().unwrap_or(-1),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

pub fn path(relative: &str) -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join(relative)
}

pub fn data(name: &str) -> String {
    std::fs::read_to_string(path("tests/data").join(name)).unwrap()
}

/// The files with an ending under a folder of the project, in order.
pub fn files(folder: &str, ending: &str) -> Vec<PathBuf> {
    let all = walkdir::WalkDir::new(path(folder))
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    all.filter(|file| file.to_str().unwrap().ends_with(ending))
        .collect()
}

/// Reports all failures together.
pub fn assert_none(complaints: impl IntoIterator<Item = String>) {
    let complaints: Vec<String> = complaints.into_iter().collect();
    assert!(
        complaints.is_empty(),
        "{} failed:\n\n{}",
        complaints.len(),
        complaints.join("\n\n")
    );
}
