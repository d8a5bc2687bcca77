//! A gradebook for a terminal. Names, messages and answers are the learners' own text, so none is
//! printed as it is.

use crate::cli::table::{printable, text_table};
use crate::message::{Message, Phrases};
use crate::msg;
use crate::protocol::{Answer, CommonMistake, GradeCell, Gradebook, Learner, Standing};
use crate::value::Value;

/// With more exercises than this, they are numbered, and a cell has room for its score alone.
const MOST_WIDE_COLUMNS: usize = 6;
const MOST_MISTAKES: usize = 10;
/// A longer answer would bury the summary, and its first lines seldom show the mistake.
const MOST_LINES_OF_EXAMPLE: usize = 4;
const LONGEST_LINE: usize = 160;

pub fn gradebook(book: &Gradebook, phrases: &Phrases) -> String {
    let mut report = Report {
        book,
        phrases,
        is_wide: book.columns.len() <= MOST_WIDE_COLUMNS,
        text: String::new(),
    };
    if !book.learners.is_empty() {
        report.add_table();
        report.add_legend();
    }
    report.add_mistakes();
    report.add_what_to_look_at();
    report.add_notes();
    report.text
}

struct Report<'a> {
    book: &'a Gradebook,
    phrases: &'a Phrases,
    is_wide: bool,
    text: String,
}

impl Report<'_> {
    fn add_table(&mut self) {
        let mut header = vec![self.phrases.say(&msg!("class-heading-learner"))];
        for (position, column) in self.book.columns.iter().enumerate() {
            header.push(match self.is_wide {
                true => column.exercise.clone(),
                false => (position + 1).to_string(),
            });
        }
        header.push(self.phrases.say(&msg!("class-heading-total")));

        let rows: Vec<Vec<Value>> = self.book.learners.iter().map(|it| self.row(it)).collect();
        self.text += &text_table(&header, &rows);
    }

    fn row(&self, learner: &Learner) -> Vec<Value> {
        let mut total = format!("{} / {}", learner.total, self.book.columns.len());
        if learner.to_look_at > 0 {
            let more = msg!("class-to-look-at", count = learner.to_look_at);
            total += &format!(", {}", self.phrases.say(&more));
        }

        let mut row = vec![Value::from(learner.name.as_str())];
        row.extend(
            learner
                .cells
                .iter()
                .map(|cell| Value::from(self.cell(cell))),
        );
        row.push(total.into());
        row
    }

    fn cell(&self, cell: &GradeCell) -> String {
        let mut text = match cell.score {
            Some(score) => score.to_string(),
            None if cell.standing == Standing::NotAttempted => "-".to_owned(),
            None => String::new(),
        };
        if cell.to_look_at {
            text.push('?');
        }
        if cell.saw_solution {
            text.push('*');
        }
        if let Some(attempt) = cell.attempts.first()
            && (self.is_wide || cell.attempts.len() > 1)
        {
            text += &format!(" {}", self.book.answers[attempt.answer].dialect);
        }
        text
    }

    fn add_legend(&mut self) {
        let book = self.book;
        self.add_heading(msg!("class-legend"));
        for (position, column) in book.columns.iter().enumerate() {
            let summary = msg!(
                "class-column",
                passed = column.passed,
                attempted = column.attempted
            );
            let summary = self.phrases.say(&summary);
            self.add_line(&format!(
                "{:>3}. {}: {summary}",
                position + 1,
                column.exercise
            ));
        }
    }

    fn add_mistakes(&mut self) {
        let book = self.book;
        if !book.mistakes.is_empty() {
            self.add_heading(msg!("class-heading-mistakes"));
        }
        for mistake in book.mistakes.iter().take(MOST_MISTAKES) {
            self.add_mistake(mistake);
        }
        if book.mistakes.len() > MOST_MISTAKES {
            let count = book.mistakes.len() - MOST_MISTAKES;
            self.add_heading(msg!("class-more-mistakes", count = count));
        }
    }

    fn add_mistake(&mut self, mistake: &CommonMistake) {
        let book = self.book;
        let example = &book.learners[mistake.learners[0]];
        let cell = &example.cells[mistake.column];

        let kind = mistake.diagnosis.map_or(cell.standing.into(), |it| it.id());
        self.add_heading(msg!(
            "class-mistake",
            exercise = &book.columns[mistake.column].exercise,
            kind = kind,
            count = mistake.learners.len(),
            example = &example.name
        ));
        self.add_line(&format!("  {}", mistake.message));

        if let Some(attempt) = cell.attempts.first() {
            self.add_answer(&book.answers[attempt.answer].answer);
        }
    }

    fn add_answer(&mut self, answer: &Answer) {
        let whole = match answer {
            Answer::Sql(sql) => sql.clone(),
            Answer::Project(files) => {
                let titled = files
                    .iter()
                    .map(|(path, text)| format!("[{path}]\n{text}\n"));
                titled.collect()
            }
        };
        let lines = Vec::from_iter(whole.lines().filter(|line| !line.trim().is_empty()));
        if lines.len() > MOST_LINES_OF_EXAMPLE {
            let elsewhere = msg!("class-long-example", count = lines.len());
            return self.add_line(&format!("  {}", self.phrases.say(&elsewhere)));
        }

        for line in lines {
            let line: String = line
                .replace('\t', "    ")
                .chars()
                .take(LONGEST_LINE)
                .collect();
            self.add_line(&format!("  | {line}"));
        }
    }

    /// The answers that ran into something of ours. The notes name all else that has no score.
    fn add_what_to_look_at(&mut self) {
        let book = self.book;
        let mut lines = Vec::new();
        for learner in &book.learners {
            for (column, cell) in book.columns.iter().zip(&learner.cells) {
                if cell.to_look_at && !cell.attempts.is_empty() {
                    let why = match cell.score {
                        Some(_) => self.phrases.say(&msg!("class-other-answer-ungraded")),
                        None => cell.message.clone(),
                    };
                    lines.push(format!("  {}, {}: {why}", learner.name, column.exercise));
                }
            }
        }
        self.add_section(msg!("class-heading-look-at"), &lines);
    }

    fn add_notes(&mut self) {
        let notes = self.book.notes.iter();
        let lines: Vec<String> = notes
            .map(|note| format!("  {}: {}", note.file, note.message))
            .collect();
        self.add_section(msg!("class-heading-notes"), &lines);
    }

    fn add_section(&mut self, heading: Message, lines: &[String]) {
        if !lines.is_empty() {
            self.add_heading(heading);
        }
        for line in lines {
            self.add_line(line);
        }
    }

    fn add_heading(&mut self, heading: Message) {
        self.text.push('\n');
        self.add_line(&self.phrases.say(&heading));
    }

    fn add_line(&mut self, line: &str) {
        self.text += &printable(line);
        self.text.push('\n');
    }
}
