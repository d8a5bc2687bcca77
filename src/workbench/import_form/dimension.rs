//! Building a dimension from the form's files, each of which is the extract of one day.

use super::{ColumnUse, FileRequest, ImportForm, Outcome, Reply};
use crate::dialect::Dialect;
use crate::protocol::{BuildDimension, BuiltDimension, DatedFile, Design};

impl ImportForm {
    pub fn build_request(&self, dialect: Dialect) -> FileRequest<BuildDimension> {
        let action = BuildDimension {
            settings: self.settings_on_show(),
            encodings: self.encodings(),
            design: self.design(),
        };
        self.request(action, dialect)
    }

    fn design(&self) -> Design {
        let mut design = Design {
            name: self.table_name(),
            closes_missing: self.closes_missing,
            ..Design::default()
        };

        for file in &self.files {
            design.extracts.push(DatedFile {
                name: file.name.clone(),
                date: file.date.clone(),
            });
        }
        for column in self.column_names() {
            match self.use_of(&column) {
                ColumnUse::Key => design.key.push(column),
                ColumnUse::ScdType(number) => {
                    design.types.insert(column, number);
                }
                ColumnUse::LeftOut => {}
            }
        }
        design
    }

    /// Takes the engine's reply, unless the form has changed since it was asked for.
    pub fn was_built(
        &mut self,
        request: FileRequest<BuildDimension>,
        outcome: Outcome<BuiltDimension>,
    ) {
        if request == self.build_request(request.dialect) {
            self.built = Some(Reply { request, outcome });
        }
    }

    /// Whether the dimension would be on show, but for a change of dialect.
    pub fn is_built_for_other_than(&self, dialect: Dialect) -> bool {
        let built_for = self.built.as_ref().map(|reply| reply.request.dialect);
        built_for.is_some_and(|other| other != dialect && self.built(other).is_some())
    }

    /// The dimension, for as long as the form is the one that it was built from.
    pub fn built(&self, dialect: Dialect) -> Option<&Outcome<BuiltDimension>> {
        let reply = self.built.as_ref()?;
        (reply.request == self.build_request(dialect)).then_some(&reply.outcome)
    }
}
