//! MySQL 8.4 and 9, on Linux, with InnoDB tables and the default `sql_mode`.

use super::Rules;
use super::behaviours::*;
use super::errors;
use super::format_codes;
use super::mysql_grammar::MySqlGrammar;
use crate::dialect::Dialect;
use crate::sql::types::{Collation, Digits, Encoding, Json, Stamp, Type, Width};

pub const RULES: Rules = Rules {
    dialect: Dialect::MySql,
    syntax: SYNTAX,
    implied: IMPLIED,
    naming: NAMING,
    lookup: LOOKUP,
    typing: TYPING,
    conversions: CONVERSIONS,
    declarations: DECLARATIONS,
    nesting: NESTING,
    operators: OPERATORS,
    calls: CALLS,
    numbers: NUMBERS,
    text: TEXT,
    dates: DATES,
    casts: CASTS,
    printing: PRINTING,
    reading: READING,
    queries: QUERIES,
    writes: WRITES,
    definitions: DEFINITIONS,
    scripts: SCRIPTS,
    functions: FUNCTIONS,
    triggers: Some(TRIGGERS),
    errors: ERRORS,
    transactions: TRANSACTIONS,
    catalog_views: CATALOG_VIEWS,
    writing: WRITING,
    dbt: None,
};

const SYNTAX: Syntax = Syntax {
    grammar: &MySqlGrammar,
    backslash_escapes: true,
    statement_end: StatementEnd::Semicolon,
    control_flow: ControlFlow::Compound,
    definitions_stand_alone: false,
};

const IMPLIED: Implied = Implied {
    truncate_restarts_identity: true,
    drop_cascades: false,
    added_column_takes_default: true,
    new_type_restates_column: true,
    identity_refuses_values: false,
    sequence_start: SequenceStart::One,
    procedure_uses_own_schema: true,
    select_into_is_strict: true,
};

const NAMING: Naming = Naming {
    case: NameCase::Ignored,
    tables_keep_case: true,
    default_schema: "analytics",
    falls_back_to_default_schema: false,
    variables: VariableInQuery::VariableWins,
    procedure_qualifies_variables: false,
    dollar: DollarName::PseudoColumn,
    table_as_value: TableAsValue::Refused,
    unnamed_column: UnnamedColumn::Text,
    output_has_declared_case: false,
    numbers_repeated_columns: false,
    alias_lists_all_columns: true,
    values_columns: NumberedName {
        stem: "column_",
        first: 0,
    },
    function_alias_names_column: false,
};

const LOOKUP: Lookup = Lookup {
    has_name_prefixes: false,
    temporary_schema: None,
    temporaries_have_schemas: true,
    falls_back_to_default_schema: false,
    system_database: None,
    use_takes_schema: true,
};

const TYPING: Typing = Typing {
    coercion: Coercion::Forgiving,
    text_is_own_number: false,
    int: Type::Int(Width::I32),
    count: Type::BIGINT,
    timestamp: Type::TIMESTAMP,
    now: Type::Timestamp(Stamp::Plain(0)),
    type_names: TypeNames {
        wide: "DECIMAL(38,0)",
        decimal: "DECIMAL",
        double: "DOUBLE",
        unbounded: "",
        shows_text: true,
        bytes: "BLOB",
        uuid: "CHAR(36)",
        timestamp: "DATETIME",
        zoned: "TIMESTAMP",
    },
};

const CONVERSIONS: Conversions = Conversions {
    own_casts: &[],
    to_variable: ToVariable::AsToColumn,
    arguments_need_implicit_cast: false,
    checks_literals_early: false,
    try_cast_needs_text: false,
    numbers_and_text_are_conditions: true,
    text_converts_for_equality: false,
    boolean_with_number: BooleanWithNumber::Integer,
    real_with_exact_number: Type::Double,
    wide_decimals_lose_scale: false,
    common_text: CommonText::Longest,
    text_keeps_collation: true,
    text_keeps_length: true,
    collations_can_conflict: true,
    else_is_typed_first: false,
    lists_mix_types: false,
    bare_null: Type::Null,
    // It holds nothing but NULL, so a later UPDATE of such a column fails.
    stored_null: Type::Bytes(Some(0)),
};

const DECLARATIONS: Declarations = Declarations {
    integer_literals: &[Width::I32, Width::I64, Width::U64],
    decimal_literals: DecimalLiteral::AsWritten,
    exponent_makes_float: true,
    strings_are_untyped: false,
    integers_are_decimals: false,
    bare_decimal: Type::Decimal(Some(Digits {
        precision: 10,
        scale: 0,
        money: false,
    })),
    allows_any_digits: true,
    longest_text: Some(16_383),
    default_length: None,
    fixed_text: FixedText::Trimmed,
    has_national_text: false,
    sequence_value: Type::BIGINT,
};

const NESTING: Nesting = Nesting {
    json: Json::Native,
    enums: Enums::TextOrPosition,
    collections: Collections::Documents,
    protects_types: false,
    tables_are_types: false,
};

const OPERATORS: Operators = Operators {
    ranks_unlike_parser: false,
    plus_joins: false,
    unary_plus_takes_anything: true,
    text_operands_are_floats: true,
    floats_have_remainder: true,
    constants_have_own_digits: false,
    days_added_to_date: DayCount::Refused,
    date_minus_date: None,
    date_plus_time: false,
    timestamps_subtract: false,
    text_minus_date_converts: false,
    whole_days_keep_date: true,
    time_serves_as_interval: false,
    day_before_advice: "x - INTERVAL 1 DAY",
    at_time_zone: AtTimeZone::Absent,
    rows_compare_as_values: false,
    row_is_null_by_items: false,
    like_escape: "\\",
};

const CALLS: Calls = Calls {
    number_as_text: Type::TEXT,
    null_as_number: Type::Double,
    other_as_moment: Type::TIMESTAMP,
    data_must_be_text_or_bytes: false,
    date_part: DatePartSpelling::Word,
    date_parts_are_all_listed: true,
    count_arguments: CountArguments::SeveralIfDistinct,
    counts_whole_rows: false,
    sums_booleans: true,
    sums_text_and_bits: true,
    averages_dates: false,
    booleans_have_maximum: true,
    rank: Type::Int(Width::U64),
    tile: Type::Int(Width::U64),
    lag_keeps_value_type: false,
};

const NUMBERS: Numbers = Numbers {
    arithmetic: Arithmetic::FourMoreDigits,
    allows_undefined_results: false,
    refuses_float_overflow: true,
    float_rounding: Rounding::HalfToEven,
    rounded_type: RoundedType::OneMoreDigit,
    floor_of_int_is_float: false,
};

const TEXT: TextRules = TextRules {
    collation: Collation::Modern,
    cast_cuts_text: true,
    encoding: Encoding::Characters,
    longest_sized_text: None,
    pads_binary: false,
    sorts_uuids_from_end: false,
    case_mapping: CaseMapping::Simple,
    length_type: Type::BIGINT,
    bytes_follow_type: false,
    trim_follows_collation: false,
    negative_count: NegativeCount::Nothing,
    pad_needs_filling: false,
    like_has_classes: false,
    like_ignores_trailing_spaces: false,
    regexes: RegexSyntax::Icu,
};

const DATES: Dates = Dates {
    first_short_year: 1970,
    week: Week::FromSunday,
    sunday: 1,
    ends_with_year_9999: true,
    date_has_clock_parts: true,
    fractions_include_seconds: false,
    // DATE_FORMAT has its own codes, so this is never read.
    formats: format_codes::STRFTIME,
};

const CASTS: Casts = Casts {
    decimal_to_int: Rounding::HalfAwayFromZero,
    float_to_int: Rounding::HalfToEven,
    float_to_decimal: FloatToDecimal::ByFifteenDigits,
    second_fractions: SecondFractions::Rounded {
        origin_year: 0,
        cut_from_digits: None,
    },
    time_wraps_at_midnight: false,
    cuts_bytes: true,
    never_cuts_numbers: false,
    drops_padding: true,
};

const PRINTING: Printing = Printing {
    floats: FloatPrinting {
        significant_digits: None,
        exponent_from: 15,
        real_exponent_from: 15,
        exponent_digits: 1,
        whole_has_point: false,
        nan: "NaN",
        infinity: "Infinity",
    },
    seconds: SecondsPrinting::AsDeclared,
    utc_suffix: "",
    intervals: IntervalPrinting::Abbreviated,
    bytes: BytesPrinting::Escaped,
    items: ItemsPrinting::Unquoted,
    uuid_in_capitals: false,
    abbreviates_flags: false,
};

// A forgiving cast reads text in its own way, so these serve only for files.
const READING: Reading = Reading {
    numbers: NumberSpellings {
        allows_any_whitespace: true,
        blank_is_zero: false,
        int_may_have_fraction: true,
        decimal_may_have_exponent: true,
        decimal_may_be_nan: false,
        float_may_be_nan: false,
        huge_float_is_infinite: false,
        has_code_notation: false,
    },
    true_words: &["1"],
    false_words: &["0"],
    uuid: UuidSpelling::Standard,
    dates: DateReading::Listed(DateSpellings {
        formats: &["%Y-%m-%d", "%Y/%m/%d", "%Y.%m.%d"],
        has_eight_digits: true,
        has_infinity: false,
        converts_to_utc: true,
        date_is_a_time: false,
        unread: &[UnreadSpelling::SixDigits, UnreadSpelling::AnyYearFirst],
    }),
    interval_signs: IntervalSigns::PlusOrMinus,
};

const QUERIES: Queries = Queries {
    nulls_first: (true, false),
    scans_by_primary_key: true,
    lateral_aliases: false,
    having_reads_outputs: true,
    implicit_recursion: false,
    whole_partition_values: false,
    key_implies_columns: false,
    follows_dependencies: true,
    distinct_sorts_by_anything: false,
    distinct_on_leads_order: false,
    types_literals_early: false,
    union_falls_back_to_text: true,
    draws_after_sorting: false,
    using_column_stays_in_place: false,
    using_follows_first_table: true,
    subqueries_are_lateral: false,
    functions_are_lateral: true,
    series_of_dates: Type::Date,
    series_of_numbers: None,
    pivot_names_keep_quotes: false,
    unpivot_needs_one_type: false,
    unpivot_value_comes_first: false,
    recursion_limit: Some(1000),
    recursion_counts_last_round: true,
    recursion_keeps_type: false,
    recursion_keeps_text_length: true,
    recursive_null: Type::TEXT,
    view_of_wider_table: WidenedView::KeepsColumns,
    views_keep_their_tables: true,
};

const WRITES: Writes = Writes {
    keys: KeyEnforcement::Enforced,
    unique_row_by_row: true,
    takes_rows_in_turn: true,
    cascades: Cascades {
        must_form_tree: false,
        null_is_refused_early: true,
        spare_checked_columns: true,
        set_defaults: false,
        update_own_table: false,
        always_restrict: true,
        spare_replaced_rows: true,
        too_deep: Some(15),
    },
    merge: MergeRules {
        several_matches: SeveralMatches::Refused,
        one_clause_per_action: false,
        needs_semicolon: false,
        draws_for_every_row: false,
    },
    through_views: true,
    through_ctes: false,
    in_with: WriteInWith::Absent,
    returning_sees_other_tables: false,
    values_share_type: false,
    unlisted_columns: UnlistedColumns {
        skip_identity: false,
        skip_computed: false,
        may_outnumber_values: false,
    },
    identity_override: "AUTO_INCREMENT",
    conflict_needs_key: false,
    conflict_update_needs_target: false,
    excluded_needs_qualifier: false,
    unconditional_when_goes_last: false,
};

const DEFINITIONS: Definitions = Definitions {
    enters_new_schema: false,
    view_uses_own_schema: false,
    protects_views: false,
    column_list_names_all: true,
    numbers_repeated_columns: false,
    query_copies_identity: false,
    query_adds_columns: true,
    copies_foreign_keys: false,
    identity_is_a_default: false,
    names_keys: false,
    keys_are_indexes: true,
    foreign_key_types: ForeignKeyTypes::SameInteger,
    allows_no_columns: false,
    index_names_per_table: true,
    new_type_keeps_storage: false,
    constraints_hold_column: false,
    rename_leaves_schema: true,
    sequence_cascades_to_tables: false,
};

const SCRIPTS: Scripts = Scripts {
    variable_scope: VariableScope::Block,
    row_count: RowCount::EveryStatement,
    rows_in_block: RowsInBlock::Shown,
    outer_return: OuterReturn::EndsBlock,
    strict_into_needs_row: false,
    into_takes_all_columns: true,
    placeholders: Placeholders::Percent,
    no_row: NoRow::Signals,
    cursors_open_once: true,
    cursors_end_with_transaction: false,
    prepares_once: false,
    outputs: Outputs::ToVariables,
    recursion_needs_setting: true,
    call_result: CallResult::Nothing,
    parameter_types: ParameterTypes::AsWritten,
    settings_end_with_call: false,
    calls_table_functions: false,
};

const FUNCTIONS: Functions = Functions {
    form: FunctionForm::OneStatement,
    effects: FunctionEffects::UnusedTables,
    recursion: FunctionRecursion::Refused,
    holds_clock: true,
    call_needs_schema: false,
    has_named_arguments: false,
    hides_built_in: false,
    is_apart_from_procedures: true,
    replacement_keeps_signature: false,
    is_held_by_tables: false,
    formula_needs_immutable: false,
};

const TRIGGERS: Triggers = Triggers {
    on_cascade: OnCascade::Never,
    form: TriggerForm::OneStatement,
    names_per_table: false,
    fire_by_name: false,
    fire_themselves: true,
    unwind_after_merge: false,
    share_transaction: false,
};

const ERRORS: Errors = Errors {
    reach: |_| Reach::Batch,
    found_ahead: None,
    syntax_dooms_transaction: false,
    identify: errors::mysql::identify,
    wording: errors::mysql::wording,
    unworded_signal: errors::mysql::unworded_signal,
    handler_conditions: HandlerConditions::Absent,
};

const TRANSACTIONS: Transactions = Transactions {
    ddl_commits: true,
    only_temporaries_spare_transaction: true,
    second_begin: SecondBegin::Commits,
    end_needs_begin: false,
    atomic_blocks: false,
    doomed: Doomed::RefusesEverything,
    in_procedures: ProcedureTransactions::Unchecked,
    call_is_one_statement: false,
    rollback_undoes_set: false,
    start_precedes_any_instant: false,
};

const WRITING: Writing = Writing {
    name_quotes: ('`', '`'),
    // BOOLEAN is another name for it.
    flag: Type::Int(Width::I8),
    any_text: Type::TEXT,
    usual_text_length: Some(200),
    exact_collation: Some("utf8mb4_0900_bin"),
    // A bare DATETIME would round a fraction of a second away.
    timestamp: "DATETIME(6)",
    // Such a column must be a key.
    surrogate_keys: SurrogateKeys::Identity("AUTO_INCREMENT UNIQUE"),
    begin: "START TRANSACTION;",
    current_date: "CURRENT_DATE",
    today: Today::Variable {
        assignment: "SET @today = CURDATE();",
        name: "@today",
    },
    day_before: "{} - INTERVAL 1 DAY",
    later: "{time} + INTERVAL {count} {unit}",
    counts_milliseconds: false,
    date_of_digits: "STR_TO_DATE(CAST({} AS CHAR), '%Y%m%d')",
    differs: ["NOT (", " <=> ", ")"],
    joined_update: JoinedUpdate::JoinBeforeSet,
};

const CATALOG_VIEWS: CatalogViews = CatalogViews {
    information_schema_in_capitals: true,
    has_sys_schema: false,
    show: ShowLayout::TablesIn,
    describe: DescribeLayout::Fields,
    described_int: "int",
};
