//! Values for the example's columns where a review would have only "Name A" and "Name B".

use crate::course::{Field, ValueType};
use crate::value::Value;

const PEOPLE: &str = "Ada Martin,Ben Silva,Cleo Novak,Dan Okafor,Eva Rossi,Finn Weber,Gus Haddad";
const PRODUCTS: &str = "Desk lamp,Kettle,Notebook,Backpack,Umbrella,Teapot,Wall clock";
const BUSINESSES: &str = "Alder,Birchwood,Cedar Hill,Dockside,Elm Park,Fairview,Greenway";

/// Words in the name of a table or a column, and the names that such things have.
const NAMES: [(&str, &str); 2] = [
    (
        "custom client cliente kunde employ member patient person contact agent student teacher \
         player user staff driver author",
        PEOPLE,
    ),
    ("produ item article artikel sku", PRODUCTS),
];

/// Words in the name of a column, and its values. The first that is found wins.
const BY_COLUMN: [(&str, &str); 8] = [
    ("categor family", "Home,Office,Garden,Kitchen,Travel,Sports"),
    ("depart dept", "Sales,Finance,Support,Research,Legal,Design"),
    (
        "job title position",
        "Analyst,Engineer,Manager,Director,Clerk",
    ),
    ("status", "Active,Paused,Pending,Trial,Review"),
    ("colo", "Red,Blue,Green,Black,White"),
    ("brand supplier vendor company", BUSINESSES),
    ("level grade loyalty", "Bronze,Silver,Gold,Platinum"),
    ("state province", "CA,NY,TX,WA,OR,IL"),
];

const NAME_WORDS: &str = "name nom nome label libelle bezeichnung";
/// A review has its own values for these.
const KNOWN_NAMES: &str = "first last sur city town country region street manager owner";

/// They may not fit the column.
pub fn values_for(field: &Field, dimension: &str) -> Vec<Value> {
    let texts = match field.ty {
        ValueType::Text(_) => texts_for(&field.name, &dimension.to_lowercase()),
        ValueType::Decimal(..) if has_any(&field.name, "price prix preco cost") => {
            Some("19.90,4.50,32.00,12.75,59.00,8.20")
        }
        ValueType::Decimal(..) | ValueType::Int if has_any(&field.name, "salar") => {
            Some("42000,51000,38500,64000,47500,56000")
        }
        _ => None,
    };
    let texts = texts.into_iter().flat_map(|list| list.split(','));
    texts.filter_map(|text| field.ty.read(text)).collect()
}

fn texts_for(column: &str, dimension: &str) -> Option<&'static str> {
    let listed_for = |name: &str, lists: &[(&str, &'static str)]| {
        let (_, values) = lists.iter().find(|(words, _)| has_any(name, words))?;
        Some(*values)
    };

    if let Some(values) = listed_for(column, &BY_COLUMN) {
        return Some(values);
    }
    if !has_any(column, NAME_WORDS) || has_any(column, KNOWN_NAMES) {
        return None;
    }
    let of_its_kind = listed_for(column, &NAMES).or(listed_for(dimension, &NAMES));
    of_its_kind.or(Some(BUSINESSES))
}

fn has_any(name: &str, words: &str) -> bool {
    words.split_whitespace().any(|word| name.contains(word))
}
