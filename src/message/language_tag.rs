//! The language of an author's text, which may be any, and the choice among several.

use std::collections::BTreeMap;
use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Language;

/// ISO 639-1, and then the better known languages that have only three letters. It is a list so
/// that `faq.md` and `old.md` are in no language.
const LANGUAGES: &str = "aa ab ae af ak am an ar as av ay az ba be bg bi bm bn bo br bs ca ce ch co \
    cr cs cu cv cy da de dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi \
    ho hr ht hu hy hz ia id ie ig ii ik io is it iu ja jv ka kg ki kj kk kl km kn ko kr ks ku kv kw \
    ky la lb lg li ln lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc \
    oj om or os pa pi pl ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv \
    sw ta te tg th ti tk tl tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu \
    arz ast bho brx ceb chr ckb crh doi dsb fil fur gsw haw hmn hsb ilo kab kea kok lij lmo mai mni \
    nds nso pap pcm sah scn sco szl tet tpi tzm vec wuu yue zgh";
const SCRIPTS: &str = "Arab Cyrl Deva Guru Hans Hant Latn Mong Tfng";
const RIGHT_TO_LEFT: &str = "ar arz ckb dv fa he ks ps sd ug ur yi";

/// A language, perhaps with a script and a region, as HTML names it: `de`, `pt-BR`, `zh-Hant`.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(type = "string"))]
#[serde(try_from = "String")]
pub struct LanguageTag(String);

impl LanguageTag {
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The value of HTML's `dir` for a text in it.
    pub fn direction(&self) -> &'static str {
        let is_right_to_left = match self.script() {
            Some(script) => script == "Arab",
            None => is_listed(self.language(), RIGHT_TO_LEFT),
        };
        if is_right_to_left { "rtl" } else { "ltr" }
    }

    /// Whether the interface has this very language.
    pub fn is_spoken(&self) -> bool {
        self.0.parse::<Language>().is_ok()
    }

    /// The language of our own sentences inside a text that is in this one.
    pub fn spoken(&self) -> Language {
        self.language().parse().unwrap_or_default()
    }

    /// Of the variants of this language on offer, the one that its reader would take.
    pub fn nearest<'o>(&self, offered: impl IntoIterator<Item = &'o Self>) -> Option<&'o Self> {
        let variants = offered.into_iter();
        variants
            .filter(|tag| tag.language() == self.language())
            .min_by_key(|tag| (*tag != self, tag.script() != self.script(), tag.0.len()))
    }

    fn language(&self) -> &str {
        self.0.split('-').next().unwrap_or_default()
    }

    /// A browser asks for Chinese by its region, and an author names it by its script.
    fn script(&self) -> Option<&str> {
        match self.0.as_str() {
            "zh-TW" | "zh-HK" | "zh-MO" => Some("Hant"),
            "zh" | "zh-CN" | "zh-SG" => Some("Hans"),
            tag => tag.split('-').find(|part| part.len() == 4),
        }
    }
}

/// What a reader is shown: the first of their wishes that is on offer, or else English, or else the
/// first that there is.
pub fn choose_language<'o>(
    wishes: &[LanguageTag],
    offered: impl IntoIterator<Item = &'o LanguageTag> + Clone,
) -> Option<&'o LanguageTag> {
    let english = Language::En.into();
    let mut wishes = wishes.iter().chain([&english]);
    wishes
        .find_map(|wish| wish.nearest(offered.clone()))
        .or_else(|| offered.into_iter().next())
}

/// The entry that a reader of one language is shown.
pub fn in_language<T>(
    entries: &BTreeMap<LanguageTag, T>,
    language: impl Into<LanguageTag>,
) -> Option<&T> {
    entries.get(choose_language(&[language.into()], entries.keys())?)
}

fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// In any letter case, and with `_` for `-`.
impl FromStr for LanguageTag {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let mut parts = text.split(['-', '_']).peekable();
        let mut tag = parts.next().unwrap_or_default().to_ascii_lowercase();
        let is_known = is_listed(&tag, LANGUAGES);

        for script in SCRIPTS.split(' ') {
            if parts
                .next_if(|part| part.eq_ignore_ascii_case(script))
                .is_some()
            {
                tag = format!("{tag}-{script}");
                break;
            }
        }
        if let Some(region) = parts.next_if(|part| is_region(part)) {
            tag = format!("{tag}-{}", region.to_ascii_uppercase());
        }

        if !is_known || parts.next().is_some() {
            return Err(format!("`{text}` is not a language, such as de or pt-BR"));
        }
        Ok(Self(tag))
    }
}

/// As `BR`, or `419` for Latin America.
fn is_region(part: &str) -> bool {
    match part.len() {
        2 => part.bytes().all(|byte| byte.is_ascii_alphabetic()),
        3 => part.bytes().all(|byte| byte.is_ascii_digit()),
        _ => false,
    }
}

impl TryFrom<String> for LanguageTag {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl From<Language> for LanguageTag {
    fn from(language: Language) -> Self {
        Self(language.code().to_owned())
    }
}

impl fmt::Display for LanguageTag {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::{LanguageTag, choose_language};

    fn tags(text: &str) -> Vec<LanguageTag> {
        text.split(' ').map(|tag| tag.parse().unwrap()).collect()
    }

    #[test]
    fn a_tag_is_read_in_any_spelling_and_a_word_is_no_tag() {
        assert_eq!(
            tags("DE pt_br zh-hant-tw es-419 fil"),
            ["de", "pt-BR", "zh-Hant-TW", "es-419", "fil"].map(|tag| LanguageTag(tag.into()))
        );
        for word in [
            "", "README", "notes", "faq", "en-copy", "de-", "../de", "xx",
        ] {
            assert!(word.parse::<LanguageTag>().is_err(), "{word}");
        }
    }

    #[test]
    fn a_reader_gets_the_nearest_to_their_first_wish_that_can_be_met() {
        for (wishes, offered, chosen) in [
            ("de-AT en", "de en", "de"),
            ("ja es de", "de es", "es"),
            ("pt", "en pt-BR", "pt-BR"),
            ("pt-BR", "pt pt-BR", "pt-BR"),
            ("pt-AO", "pt-BR pt", "pt"),
            ("zh-TW", "zh-Hans zh-Hant", "zh-Hant"),
            ("fr", "de en-GB", "en-GB"),
            ("fr", "de es", "de"),
        ] {
            let offered = tags(offered);
            let found = choose_language(&tags(wishes), &offered).unwrap();
            assert_eq!(found.as_str(), chosen, "{wishes}");
        }
    }

    #[test]
    fn the_script_decides_the_direction() {
        let tags = tags("ar he-IL pa-Arab sd-Deva ja");
        let directions: Vec<_> = tags.iter().map(LanguageTag::direction).collect();
        assert_eq!(directions, ["rtl", "rtl", "rtl", "ltr", "ltr"]);
    }
}
