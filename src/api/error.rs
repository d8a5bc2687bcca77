//! Why a request gets no reply.

use crate::course::LessonError;
#[cfg(feature = "csv")]
use crate::csv::CsvError;
use crate::message::{Message, Phrases};
use crate::present::error_report;
use crate::protocol::{ErrorReport, ReportedKind};
use crate::sql::{self, LocatedError};

pub type Result<T> = std::result::Result<T, Unserved>;

pub enum Unserved {
    /// Any engine would refuse it.
    Error(RequestError),
    /// It needs a feature that this engine was built without.
    NeedsWholeEngine,
}

pub enum RequestError {
    /// Something in the request itself is wrong, such as a time or a damaged workspace.
    Invalid(Message),
    /// SQL or dbt failed.
    Run(LocatedError),
    Lesson(LessonError),
    #[cfg(feature = "csv")]
    Csv {
        /// Which of the attached files, counted from 0.
        attachment: usize,
        error: CsvError,
    },
}

impl RequestError {
    pub fn report(self, phrases: &Phrases) -> ErrorReport {
        match self {
            Self::Invalid(message) => mistake(&message, phrases),
            Self::Run(error) => error_report(&error, phrases),
            Self::Lesson(error) => mistake(&error.in_words(), phrases),
            #[cfg(feature = "csv")]
            Self::Csv { attachment, error } => {
                let mut report = mistake(&error.message, phrases);
                if error.is_limit {
                    report.kind = Some(ReportedKind::Limit);
                }
                report.control = error.control;
                report.attachment = Some(attachment);
                report
            }
        }
    }
}

/// Every mistake in what was given is of the kind `sql`, the only one of the three that blames it.
fn mistake(message: &Message, phrases: &Phrases) -> ErrorReport {
    ErrorReport {
        kind: Some(ReportedKind::Sql),
        message: phrases.say(message),
        ..ErrorReport::default()
    }
}

impl<E: Into<RequestError>> From<E> for Unserved {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

impl From<Message> for RequestError {
    fn from(message: Message) -> Self {
        Self::Invalid(message)
    }
}

impl From<LocatedError> for RequestError {
    fn from(error: LocatedError) -> Self {
        Self::Run(error)
    }
}

impl From<sql::Error> for RequestError {
    fn from(error: sql::Error) -> Self {
        Self::Run(error.into())
    }
}

impl From<LessonError> for RequestError {
    fn from(error: LessonError) -> Self {
        Self::Lesson(error)
    }
}
