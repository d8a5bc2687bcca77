//! What the words of a column's name hint at, in English, French, German, Portuguese and Russian.
//!
//! Each list has spaces between its words. A `*` stands for any letters, for the languages that
//! inflect their words or run them together.

pub const START: &str = "*from start* *start strt begin* bgn beg eff effective* since asof fromdate \
    debut début deb depuis *von *beginn inicio início ini desde vigencia vigência \
    начал* nachal*";
/// These say as much only at the end of a name: `valido_de`, but not `date_de_naissance`.
pub const START_AS_LAST_WORD: &str = "de du ab с от";
pub const END: &str = "to validto effectiveto todate end *enddate *enddt endtime until till thru \
    through expir* exp expy fin *fin au jusqu* *bis *ende fim final termino término ate até \
    конец конц* окончан* по до okonch*";
/// Sets the dates of a version apart from those of a contract or a job.
pub const VALIDITY: &str = "valid* vld eff* dbt scd row rec record version dw \
    gueltig* gültig* válid* vig* действ* актуальн*";
/// Sets the dates on which a row was believed apart from those on which it was true.
pub const RECORDING: &str = "recorded known transaction tx txn";

pub const CURRENT: &str = "*current* curr cur crnt latest courant* actuel* aktuell* atual corrente \
    vigente текущ* актуал*";
/// A flag with such a name may as well be an attribute.
pub const ACTIVE: &str = "*active* actv flag flg ind actif aktiv ativo актив* флаг";
pub const DELETED: &str = "*deleted* del delete removed supprim* geloescht gelöscht exclu* удал*";

/// What a flag holds, in lower case.
pub const YES: &str = "true t y yes 1 x current active a o oui j ja s sim д да истина vrai wahr \
    verdadeiro";
pub const NO: &str = "false f n no 0 expired inactive history historical old closed i non nein nao não н нет ложь faux falsch falso";
/// The key of a row that stands for no real member.
pub const UNKNOWN: &str = "unknown unk n/a inconnu unbekannt desconhecido неизвестно";

pub const IDENTIFIER: &str = "id key bk nk code cd cod codigo código no nbr num number numero \
    numéro *nr *nummer sku ref matric* код номер ид артикул инн";
pub const SURROGATE: &str =
    "sk key surrogate* sid skey wid pk dk hk rowid ligne zeile* linha строк*";
pub const DESCRIPTION: &str = "*name nm nom nome desc* label title libell* *mail phone tel* zip \
    имя фио назван* наименован* телефон";

pub const VERSION: &str = "version* ver vers versao versão rev revision seq верси*";
/// Only a load writes such columns.
pub const AUDIT: &str = "dbt etl elt dw dwh *hash* checksum chksum md5 *inserted* insert ins *updated* update \
    upd *modified* modif* *created* loaded ingested prev previous maj chargement geaendert* geändert* \
    erstellt* geladen* atualiza* carga загруз* загруж* обновл* изменен* хеш хэш";
/// Such a column is a load's only if its values bear that out: a `job_id` may be an employee's.
pub const BATCH: &str =
    "*batch* load* ld run job process audit file lot lote lauf* ladelauf* пакет*";

/// `EffStartDT` and `eff_start_dt` both give `eff`, `start` and `dt`.
pub fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut follows_lower_case = false;
    for letter in name.chars() {
        if follows_lower_case && letter.is_uppercase() {
            spaced.push(' ');
        }
        spaced.push(if letter.is_alphanumeric() {
            letter
        } else {
            ' '
        });
        follows_lower_case = letter.is_lowercase();
    }

    let lower = spaced.to_lowercase();
    lower.split_whitespace().map(str::to_owned).collect()
}

pub fn is_among(word: &str, list: &str) -> bool {
    list.split(' ').any(|pattern| {
        let stem = pattern.trim_matches('*');
        match (pattern.starts_with('*'), pattern.ends_with('*')) {
            (true, true) => word.contains(stem),
            (true, false) => word.ends_with(stem),
            (false, true) => word.starts_with(stem),
            (false, false) => word == stem,
        }
    })
}
