//! Which object a name means.
//!
//! A bare name is looked for among the temporary objects, then in a home schema, and then along
//! the search path. The home is the current schema, except inside a view, which has its own.

use std::rc::Rc;

use super::{Context, Name};
use crate::message::Message;
use crate::msg;
use crate::sql::dialect::{Writer, features};
use crate::sql::error::{Error, Result, invalid, unsupported};
use crate::sql::parse::syntax::ObjectKind;
use crate::sql::storage::{Database, Entry, Namespace, ObjectKey, SchemaPath, Table};

/// Finding objects.
impl Context {
    /// Finds a table, view, sequence, stream or task. A temporary one hides a permanent one.
    pub fn find(&self, name: &Name, home: &SchemaPath) -> Option<(ObjectKey, &Entry)> {
        let may_be_temporary = name.is_bare() || self.rules.lookup.temporaries_have_schemas;
        if may_be_temporary && let Some(found) = self.find_in(name, Namespace::Temporary, home) {
            return Some(found);
        }
        self.find_in(name, Namespace::Permanent, home)
    }

    pub fn find_in(
        &self,
        name: &Name,
        namespace: Namespace,
        home: &SchemaPath,
    ) -> Option<(ObjectKey, &Entry)> {
        let look_in = |schema: &SchemaPath| {
            let key = self.key(name, namespace, schema);
            let entry = self.catalog().get(&key)?;
            Some((key, entry))
        };
        if let Some(found) = look_in(home) {
            return Some(found);
        }

        self.further_schemas().find_map(|schema| {
            look_in(&SchemaPath {
                database: home.database.clone(),
                schema: schema.to_owned(),
            })
        })
    }

    /// Whether [`Context::find`] finds anything from the current schema.
    pub fn exists(&self, name: &Name) -> bool {
        self.find(name, &self.current_schema).is_some()
    }

    /// Like [`Context::find`], with an error if there is no such object.
    pub fn resolve(&self, name: &Name, home: &SchemaPath) -> Result<(ObjectKey, &Entry)> {
        self.find(name, home).ok_or_else(|| self.unknown(name))
    }

    pub fn resolve_table(&self, name: &Name) -> Result<(ObjectKey, Rc<Table>)> {
        let (key, entry) = self.resolve(name, &self.current_schema)?;
        match entry.object.as_table() {
            Some(table) => Ok((key, table.clone())),
            None => Err(wrong_object(name, entry, ObjectKind::Table)),
        }
    }

    /// Where to look for what the home schema does not have.
    pub(super) fn further_schemas(&self) -> impl Iterator<Item = &str> {
        let falls_back = self.rules.lookup.falls_back_to_default_schema;
        let last_resort = falls_back.then_some(self.rules.naming.default_schema);
        let search_path = self.search_path.iter().map(String::as_str);
        search_path.chain(last_resort)
    }

    /// The error for a name that finds nothing, with the name that may have been meant.
    pub fn unknown(&self, name: &Name) -> Error {
        if is_system_object(name) {
            return unsupported(name).at(name.span);
        }

        let mut known = Vec::new();
        for (key, entry) in self.catalog().entries() {
            let mut known_name = match depth_of_call(key) {
                Some(_) => entry.name.clone(),
                None => self.database.short_name(key, &entry.name),
            };
            // It is in the home schema, and was looked for in another.
            if key.namespace == Namespace::Permanent && known_name == name.to_string() {
                known_name = format!("{}.{known_name}", key.schema_path.schema);
            }
            known.push(known_name);
        }
        if self.rules.has(features::STAGES) && name.to_string().starts_with('@') {
            return unsupported(format!("FROM {name}")).at(name.span);
        }

        let ending = format!(".{}", name.object.to_lowercase());
        let in_other_schema = known
            .iter()
            .find(|other| other.to_lowercase().ends_with(&ending));

        let error = invalid!(UnknownObject, name = name.to_string())
            .help(in_other_schema.map(|other| msg!("did-you-mean", name = other)))
            .suggest(&name.to_string(), known.iter().map(String::as_str));
        let error = error.help(self.explain_other_database(name));
        self.explain_case_of_table(error).at(name.span)
    }

    /// After a USE, no spelling of the name would find a table that was left in another database.
    fn explain_other_database(&self, name: &Name) -> Option<Message> {
        let wanted = self.rules.key(&name.object);
        let current = &self.current_schema.database;

        let mut other = None;
        for (key, _) in self.catalog().entries() {
            if key.namespace != Namespace::Permanent || key.name != wanted {
                continue;
            }
            if name.database.is_some() || key.schema_path.database == *current {
                return None;
            }
            other = Some(&key.schema_path.database);
        }
        Some(msg!("in-other-database", other = other?, current = current))
    }

    /// The usual help about letter case blames double quotes, which may have no part in it.
    pub fn explain_case_of_table(&self, error: Error) -> Error {
        let Some(help) = error.help.clone() else {
            return error;
        };
        if !self.rules.naming.tables_keep_case || help.id != "did-you-mean-case" {
            return error;
        }
        let mut own_help = msg!("table-keeps-case");
        own_help.args = help.args;
        error.help(own_help)
    }
}

/// From names to keys.
impl Context {
    /// The key that `name` would have in `namespace`, seen from `home`.
    pub fn key(&self, name: &Name, namespace: Namespace, home: &SchemaPath) -> ObjectKey {
        let namespace = self.namespace_in_name(name, namespace);
        let mut key = ObjectKey {
            namespace,
            schema_path: self.schema_of(name, namespace, home),
            name: self.rules.key(&name.object),
        };
        if self.rules.naming.tables_keep_case && namespace == Namespace::Routine {
            key.name = key.name.to_lowercase();
        }

        // The innermost procedure's table hides those of its callers.
        if self.ends_with_call(&key) {
            for depth in (1..=self.depth).rev() {
                let in_call = key_in_call(key.clone(), depth);
                if self.catalog().get(&in_call).is_some() {
                    return in_call;
                }
            }
        }
        key
    }

    /// The key under which to create an object. A procedure's `#t` is its own, even if its caller
    /// has one too.
    pub fn new_key(&self, name: &Name, namespace: Namespace) -> ObjectKey {
        let key = self.key(name, namespace, &self.current_schema);
        if self.ends_with_call(&key) {
            key_in_call(key, self.depth)
        } else {
            key
        }
    }

    /// An object's name as a statement must have it, for a message that says what to run.
    pub fn name_in_sql(&self, key: &ObjectKey) -> String {
        let writer = Writer::new(self.database.dialect());
        let entry = self.catalog().get(key);
        let name = writer.name(entry.map_or(&key.name, |entry| &entry.name));

        let SchemaPath { database, schema } = &key.schema_path;
        let in_schema = format!("{}.{name}", writer.name(schema));
        if *database == self.current_schema.database {
            return in_schema;
        }
        format!("{}.{in_schema}", writer.name(database))
    }

    /// What the name of a schema means, such as `crm` or `sales.crm`.
    pub fn schema_named(&self, name: &Name) -> SchemaPath {
        // The name has one part fewer than a table's, so its database stands where a schema would.
        let database = match &name.schema {
            Some(database) => self.rules.key(database),
            None => self.current_schema.database.clone(),
        };
        let schema = self.rules.key(&name.object);
        SchemaPath { database, schema }
    }

    /// The schema that the database of this name is created with, and that USE enters.
    pub fn default_schema_of(&self, database: &Name) -> SchemaPath {
        SchemaPath {
            database: self.rules.key(&database.object),
            schema: self.rules.naming.default_schema.to_owned(),
        }
    }

    /// The namespace that the name itself asks for, as `#t` and `pg_temp.t` do, or else `usual`.
    fn namespace_in_name(&self, name: &Name, usual: Namespace) -> Namespace {
        let lookup = &self.rules.lookup;
        if lookup.has_name_prefixes {
            if name.object.starts_with('#') && usual != Namespace::Routine {
                return Namespace::Temporary;
            }
            if name.object.starts_with('@') {
                return Namespace::Variable(self.depth);
            }
        }
        if name.schema.is_some() && name.schema.as_deref() == lookup.temporary_schema {
            return Namespace::Temporary;
        }
        usual
    }

    fn schema_of(&self, name: &Name, namespace: Namespace, home: &SchemaPath) -> SchemaPath {
        let rules = self.rules;
        let is_temporary = matches!(namespace, Namespace::Temporary | Namespace::Variable(_));
        if is_temporary && !rules.lookup.temporaries_have_schemas {
            return Database::home(rules);
        }

        match (&name.database, &name.schema) {
            (None, None) => home.clone(),
            (None, Some(schema)) => SchemaPath {
                database: home.database.clone(),
                schema: rules.key(schema),
            },
            (Some(database), schema) => SchemaPath {
                database: rules.key(database),
                schema: rules.key(schema.as_deref().unwrap_or(rules.naming.default_schema)),
            },
        }
    }
}

/// The temporary tables of procedures.
impl Context {
    /// Whether an object made now under this key would go when the running procedure ends. A `#t`
    /// does, and a `##t` stays.
    pub fn ends_with_call(&self, key: &ObjectKey) -> bool {
        self.rules.lookup.has_name_prefixes
            && self.depth > 0
            && key.namespace == Namespace::Temporary
            && !key.name.starts_with("##")
    }

    /// Drops the temporary tables of the procedures that are no longer running.
    pub fn drop_tables_of_ended_calls(&mut self) {
        let running = self.depth;
        self.catalog_mut()
            .remove_where(|key, _| depth_of_call(key).is_some_and(|depth| depth > running));
    }
}

/// A procedure's temporary tables are kept in this database, in a schema that is named after the
/// depth of its call. No script can name it, and it is never saved.
const CALLS: &str = "";

fn key_in_call(key: ObjectKey, depth: usize) -> ObjectKey {
    let schema_path = SchemaPath {
        database: CALLS.to_owned(),
        schema: depth.to_string(),
    };
    ObjectKey { schema_path, ..key }
}

fn depth_of_call(key: &ObjectKey) -> Option<usize> {
    if key.schema_path.database != CALLS {
        return None;
    }
    key.schema_path.schema.parse().ok()
}

/// Whether a warehouse may well have this object, though we do not.
fn is_system_object(name: &Name) -> bool {
    const SCHEMAS: [&str; 4] = ["sys", "information_schema", "pg_catalog", "account_usage"];
    const PREFIXES: [&str; 3] = ["pg_", "duckdb_", "syscolumns"];

    let schema = name.schema.as_deref().unwrap_or_default().to_lowercase();
    let object = name.object.to_lowercase();
    SCHEMAS.contains(&schema.as_str()) || PREFIXES.iter().any(|prefix| object.starts_with(prefix))
}

/// The error for a name that finds an object of another kind than the statement needs.
pub fn wrong_object(name: &Name, entry: &Entry, wanted: ObjectKind) -> Error {
    invalid!(
        WrongObject,
        name = name.to_string(),
        found = entry.object.keyword(),
        wanted = wanted.keyword()
    )
    .at(name.span)
}
