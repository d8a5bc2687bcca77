//! What a dialect makes of a type: its name, and how much room its text has.

use super::{Coercion, Collections, Rules, SecondsPrinting};
use crate::sql::types::{Digits, Encoding, Json, Stamp, Text, Type, Width};

impl Rules {
    pub fn is_forgiving(&self) -> bool {
        self.typing.coercion == Coercion::Forgiving
    }

    /// The name that the dialect gives this type.
    pub fn type_name(&self, ty: Type) -> String {
        let names = &self.typing.type_names;
        let name = match ty {
            Type::Text(text) => return self.text_type_name(text),
            Type::Bytes(Some(length @ ..0xFFFF)) if self.is_forgiving() => {
                return format!("VARBINARY({length})");
            }
            Type::PaddedBytes(length) => return format!("BINARY({length})"),
            Type::Decimal(Some(Digits { money: true, .. })) => "MONEY",
            Type::Decimal(Some(digits)) => {
                return format!("{}({},{})", names.decimal, digits.precision, digits.scale);
            }
            Type::Decimal(None) => names.decimal,
            Type::Null => "NULL",
            Type::Literal => "VARCHAR",
            Type::Bool => "BOOLEAN",
            Type::Bit => "BIT",
            Type::Int(Width::U8) if self.is_forgiving() => "TINYINT UNSIGNED",
            Type::Int(Width::U16) => "SMALLINT UNSIGNED",
            Type::Int(Width::U24) => "MEDIUMINT UNSIGNED",
            Type::Int(Width::U32) => "INT UNSIGNED",
            Type::Int(Width::U64) => "BIGINT UNSIGNED",
            Type::Int(Width::Year) => "YEAR",
            Type::Int(Width::U8 | Width::I8) => "TINYINT",
            Type::Int(Width::I24) => "MEDIUMINT",
            Type::Int(Width::I16) => "SMALLINT",
            Type::Int(Width::I32) => "INT",
            Type::Int(Width::I64) => "BIGINT",
            Type::Int(Width::Wide) => names.wide,
            Type::Real => "REAL",
            Type::Double => names.double,
            Type::Bytes(_) => names.bytes,
            Type::Uuid => names.uuid,
            Type::Date => "DATE",
            Type::Time => "TIME",
            Type::Timestamp(Stamp::Minutes) => "SMALLDATETIME",
            Type::Timestamp(Stamp::Classic) => "DATETIME",
            Type::Timestamp(Stamp::Plain(_)) => names.timestamp,
            Type::Timestamp(Stamp::Zoned(_)) => names.zoned,
            Type::Interval => "INTERVAL",
            Type::Range(of) => of.into(),
            Type::Array(_) => return format!("{}[]", self.type_name(ty.element())),
            Type::Record(_) | Type::Enum(_) => return self.name_of_shape(ty),
            Type::Json(Json::Binary) => "JSONB",
            Type::Json(Json::Variant) => "VARIANT",
            Type::Json(Json::Object) => "OBJECT",
            Type::Json(Json::Array) => "ARRAY",
            Type::Json(_) => "JSON",
            Type::Row => "ROW",
            Type::List => "ARRAY",
        };
        name.to_owned()
    }

    /// For the head of a column. A NULL alone has no type to show.
    pub fn shown_type_name(&self, ty: Type) -> String {
        match ty {
            Type::Null => String::new(),
            Type::Text(Text {
                length: None,
                padded: false,
                ..
            })
            | Type::Literal
                if self.typing.type_names.shows_text =>
            {
                "TEXT".to_owned()
            }
            Type::Timestamp(Stamp::Plain(digits) | Stamp::Zoned(digits))
                if self.printing.seconds == SecondsPrinting::AsDeclared =>
            {
                format!("{}({digits})", self.type_name(ty))
            }
            _ => self.type_name(ty),
        }
    }

    /// A record or an enum goes by its own name, or else by its parts.
    fn name_of_shape(&self, ty: Type) -> String {
        if let Some(name) = ty.own_name() {
            return name.to_owned();
        }

        let labels = ty.labels().iter().map(|label| format!("'{label}'"));
        let fields = ty
            .fields()
            .iter()
            .map(|(name, ty)| format!("{name} {}", self.type_name(*ty)));
        let parts = labels.chain(fields).collect::<Vec<_>>().join(", ");
        match self.nesting.collections {
            _ if ty.is_enum() => format!("ENUM({parts})"),
            Collections::Named if ty.names_its_fields() => format!("STRUCT({parts})"),
            _ => "ROW".to_owned(),
        }
    }

    fn text_type_name(&self, text: Text) -> String {
        let prefix = if text.national { "N" } else { "" };
        let kind = if text.padded { "CHAR" } else { "VARCHAR" };
        match text.length {
            None if self.is_forgiving() => "TEXT".to_owned(),
            Some(length) if self.is_forgiving() && text.is_large_object() => {
                let size = ["TINY", "", "MEDIUM", "LONG"][length.ilog2() as usize / 8];
                format!("{size}TEXT")
            }
            Some(length) => format!("{prefix}{kind}({length})"),
            None if text.padded => "BPCHAR".to_owned(),
            None => format!("{prefix}{kind}{}", self.typing.type_names.unbounded),
        }
    }

    /// The greatest length that such text can have without being of a MAX type.
    pub fn longest_text(&self, text: Text) -> Option<u32> {
        let bytes = self.text.longest_sized_text?;
        Some(if text.national { bytes / 2 } else { bytes })
    }

    /// The encoding that the text's collation names, or else the database's.
    pub fn encoding_of(&self, text: Text) -> Encoding {
        text.encoding.unwrap_or(self.text.encoding)
    }

    /// `text` with the collation of `other`, and long enough for all that it held before.
    pub fn recollated(&self, text: Text, other: Text) -> Text {
        let collated = text.collated_as(other);
        let becomes_utf8 = self.encoding_of(text) != Encoding::Utf8
            && self.encoding_of(collated) == Encoding::Utf8;
        if text.national || !becomes_utf8 {
            return collated;
        }

        let longest = self.longest_text(text).unwrap_or(u32::MAX);
        let widened = |length: u32| length.saturating_mul(Text::WIDEST_UTF8).min(longest);
        Text {
            length: text.length.map(widened),
            padded: false,
            ..collated
        }
    }
}

impl Type {
    pub fn name(self, rules: &Rules) -> String {
        rules.type_name(self)
    }
}
