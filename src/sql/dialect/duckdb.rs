//! DuckDB.

use super::Rules;
use super::behaviours::*;
use super::duckdb_grammar::DuckDbGrammar;
use super::format_codes;
use crate::dialect::Dialect;
use crate::sql::types::{Collation, Digits, Encoding, Json, Stamp, Type, Width};

pub const RULES: Rules = Rules {
    dialect: Dialect::Duckdb,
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
    triggers: None,
    errors: ERRORS,
    transactions: TRANSACTIONS,
    catalog_views: CATALOG_VIEWS,
    writing: WRITING,
    dbt: Some(DBT),
};

const SYNTAX: Syntax = Syntax {
    grammar: &DuckDbGrammar,
    backslash_escapes: false,
    statement_end: StatementEnd::Semicolon,
    control_flow: ControlFlow::Absent,
    definitions_stand_alone: false,
};

const IMPLIED: Implied = Implied {
    truncate_restarts_identity: false,
    drop_cascades: false,
    added_column_takes_default: true,
    new_type_restates_column: false,
    identity_refuses_values: false,
    sequence_start: SequenceStart::OneInItsDirection,
    procedure_uses_own_schema: false,
    select_into_is_strict: false,
};

const NAMING: Naming = Naming {
    case: NameCase::Ignored,
    tables_keep_case: false,
    default_schema: "main",
    falls_back_to_default_schema: false,
    variables: VariableInQuery::ColumnWins,
    procedure_qualifies_variables: false,
    dollar: DollarName::Parameter,
    table_as_value: TableAsValue::Struct,
    unnamed_column: UnnamedColumn::Text,
    output_has_declared_case: true,
    numbers_repeated_columns: true,
    alias_lists_all_columns: false,
    values_columns: NumberedName {
        stem: "col",
        first: 0,
    },
    function_alias_names_column: false,
};

const LOOKUP: Lookup = Lookup {
    has_name_prefixes: false,
    temporary_schema: Some("temp"),
    temporaries_have_schemas: false,
    falls_back_to_default_schema: false,
    system_database: None,
    use_takes_schema: true,
};

const TYPING: Typing = Typing {
    coercion: Coercion::OnWrite,
    text_is_own_number: false,
    int: Type::Int(Width::I32),
    count: Type::BIGINT,
    timestamp: Type::Timestamp(Stamp::Plain(6)),
    now: Type::Timestamp(Stamp::Zoned(6)),
    type_names: TypeNames {
        wide: "HUGEINT",
        decimal: "DECIMAL",
        double: "DOUBLE",
        unbounded: "",
        shows_text: false,
        bytes: "BLOB",
        uuid: "UUID",
        timestamp: "TIMESTAMP",
        zoned: "TIMESTAMPTZ",
    },
};

const CONVERSIONS: Conversions = Conversions {
    own_casts: &[
        cast(Family::Bool, Family::Number, CastContext::Assignment),
        cast(Family::Number, Family::Bool, CastContext::Assignment),
    ],
    to_variable: ToVariable::AsToColumn,
    arguments_need_implicit_cast: false,
    checks_literals_early: false,
    try_cast_needs_text: false,
    numbers_and_text_are_conditions: true,
    text_converts_for_equality: true,
    boolean_with_number: BooleanWithNumber::Integer,
    real_with_exact_number: Type::Real,
    wide_decimals_lose_scale: true,
    common_text: CommonText::Unbounded,
    text_keeps_collation: false,
    text_keeps_length: false,
    collations_can_conflict: false,
    else_is_typed_first: false,
    lists_mix_types: false,
    bare_null: Type::Null,
    stored_null: Type::Int(Width::I32),
};

const DECLARATIONS: Declarations = Declarations {
    integer_literals: &[Width::I32, Width::I64, Width::Wide],
    decimal_literals: DecimalLiteral::AsWritten,
    exponent_makes_float: true,
    strings_are_untyped: true,
    integers_are_decimals: false,
    bare_decimal: Type::Decimal(Some(Digits {
        precision: 18,
        scale: 3,
        money: false,
    })),
    allows_any_digits: false,
    longest_text: None,
    default_length: None,
    fixed_text: FixedText::Unpadded,
    has_national_text: false,
    sequence_value: Type::BIGINT,
};

const NESTING: Nesting = Nesting {
    json: Json::Compact,
    enums: Enums::TextBesideOthers,
    collections: Collections::Named,
    protects_types: false,
    tables_are_types: false,
};

const OPERATORS: Operators = Operators {
    ranks_unlike_parser: false,
    plus_joins: false,
    unary_plus_takes_anything: false,
    text_operands_are_floats: false,
    floats_have_remainder: true,
    constants_have_own_digits: false,
    days_added_to_date: DayCount::UpToInt,
    date_minus_date: Some(Type::BIGINT),
    date_plus_time: true,
    timestamps_subtract: true,
    text_minus_date_converts: false,
    whole_days_keep_date: false,
    time_serves_as_interval: false,
    day_before_advice: "x - INTERVAL '1 day'",
    at_time_zone: AtTimeZone::AddsOrRemovesZone,
    rows_compare_as_values: true,
    row_is_null_by_items: false,
    like_escape: "",
};

const CALLS: Calls = Calls {
    number_as_text: Type::TEXT,
    null_as_number: Type::Int(Width::I32),
    other_as_moment: Type::TIMESTAMP,
    data_must_be_text_or_bytes: false,
    date_part: DatePartSpelling::String,
    date_parts_are_all_listed: true,
    count_arguments: CountArguments::OneOrNone,
    counts_whole_rows: true,
    sums_booleans: true,
    sums_text_and_bits: true,
    averages_dates: true,
    booleans_have_maximum: true,
    rank: Type::BIGINT,
    tile: Type::BIGINT,
    lag_keeps_value_type: true,
};

const NUMBERS: Numbers = Numbers {
    arithmetic: Arithmetic::Floating,
    allows_undefined_results: true,
    refuses_float_overflow: false,
    float_rounding: Rounding::HalfAwayFromZero,
    rounded_type: RoundedType::SamePrecision,
    floor_of_int_is_float: true,
};

const TEXT: TextRules = TextRules {
    collation: Collation::Binary,
    cast_cuts_text: true,
    encoding: Encoding::Characters,
    longest_sized_text: None,
    pads_binary: false,
    sorts_uuids_from_end: false,
    case_mapping: CaseMapping::SimpleWithCapitalSharpS,
    length_type: Type::BIGINT,
    bytes_follow_type: false,
    trim_follows_collation: false,
    negative_count: NegativeCount::AllButSoMany,
    pad_needs_filling: true,
    like_has_classes: false,
    like_ignores_trailing_spaces: false,
    regexes: RegexSyntax::Perl,
};

const DATES: Dates = Dates {
    first_short_year: 1969,
    week: Week::Iso,
    sunday: 0,
    ends_with_year_9999: false,
    date_has_clock_parts: true,
    fractions_include_seconds: true,
    formats: format_codes::STRFTIME,
};

const CASTS: Casts = Casts {
    decimal_to_int: Rounding::HalfAwayFromZero,
    float_to_int: Rounding::HalfToEven,
    float_to_decimal: FloatToDecimal::ByScaling,
    second_fractions: SecondFractions::Rounded {
        origin_year: 1970,
        cut_from_digits: Some(6),
    },
    time_wraps_at_midnight: false,
    cuts_bytes: false,
    never_cuts_numbers: false,
    drops_padding: false,
};

const PRINTING: Printing = Printing {
    floats: FloatPrinting {
        significant_digits: None,
        exponent_from: 16,
        real_exponent_from: 16,
        exponent_digits: 2,
        whole_has_point: true,
        nan: "nan",
        infinity: "inf",
    },
    seconds: SecondsPrinting::Shortest,
    utc_suffix: "+00",
    intervals: IntervalPrinting::InWords,
    bytes: BytesPrinting::Escaped,
    items: ItemsPrinting::SingleQuoted,
    uuid_in_capitals: false,
    abbreviates_flags: false,
};

const READING: Reading = Reading {
    numbers: NumberSpellings {
        allows_any_whitespace: true,
        blank_is_zero: false,
        int_may_have_fraction: true,
        decimal_may_have_exponent: true,
        decimal_may_be_nan: false,
        float_may_be_nan: true,
        huge_float_is_infinite: true,
        has_code_notation: true,
    },
    true_words: &["true", "1", "t", "y", "yes"],
    false_words: &["false", "0", "f", "n", "no"],
    uuid: UuidSpelling::Anywhere,
    dates: DateReading::Listed(DateSpellings {
        formats: &["%Y-%m-%d", "%Y/%m/%d"],
        has_eight_digits: false,
        has_infinity: true,
        converts_to_utc: true,
        date_is_a_time: true,
        unread: &[
            UnreadSpelling::Word("epoch"),
            UnreadSpelling::AnyYearFirst,
            UnreadSpelling::EndOfDay,
        ],
    }),
    interval_signs: IntervalSigns::OnlyMinus,
};

const QUERIES: Queries = Queries {
    nulls_first: (false, false),
    scans_by_primary_key: false,
    lateral_aliases: true,
    having_reads_outputs: false,
    implicit_recursion: false,
    whole_partition_values: false,
    key_implies_columns: false,
    follows_dependencies: false,
    distinct_sorts_by_anything: true,
    distinct_on_leads_order: false,
    types_literals_early: false,
    union_falls_back_to_text: true,
    draws_after_sorting: false,
    using_column_stays_in_place: true,
    using_follows_first_table: false,
    subqueries_are_lateral: true,
    functions_are_lateral: true,
    series_of_dates: Type::TIMESTAMP,
    series_of_numbers: Some(Type::BIGINT),
    pivot_names_keep_quotes: false,
    unpivot_needs_one_type: false,
    unpivot_value_comes_first: false,
    recursion_limit: None,
    recursion_counts_last_round: false,
    recursion_keeps_type: false,
    recursion_keeps_text_length: false,
    recursive_null: Type::Int(Width::I32),
    view_of_wider_table: WidenedView::GainsColumns,
    views_keep_their_tables: false,
};

const WRITES: Writes = Writes {
    keys: KeyEnforcement::Enforced,
    unique_row_by_row: false,
    takes_rows_in_turn: false,
    cascades: Cascades::UNLIMITED,
    merge: MergeRules {
        several_matches: SeveralMatches::FirstWins,
        one_clause_per_action: false,
        needs_semicolon: false,
        draws_for_every_row: true,
    },
    through_views: false,
    through_ctes: false,
    in_with: WriteInWith::RunsInAnyOrder,
    returning_sees_other_tables: false,
    values_share_type: false,
    unlisted_columns: UnlistedColumns {
        skip_identity: false,
        skip_computed: true,
        may_outnumber_values: false,
    },
    identity_override: "OVERRIDING SYSTEM VALUE",
    conflict_needs_key: true,
    conflict_update_needs_target: false,
    excluded_needs_qualifier: true,
    unconditional_when_goes_last: true,
};

const DEFINITIONS: Definitions = Definitions {
    enters_new_schema: false,
    view_uses_own_schema: false,
    protects_views: false,
    column_list_names_all: false,
    numbers_repeated_columns: true,
    query_copies_identity: false,
    query_adds_columns: false,
    copies_foreign_keys: true,
    identity_is_a_default: false,
    names_keys: false,
    keys_are_indexes: false,
    foreign_key_types: ForeignKeyTypes::Same,
    allows_no_columns: false,
    index_names_per_table: false,
    new_type_keeps_storage: false,
    constraints_hold_column: false,
    rename_leaves_schema: false,
    sequence_cascades_to_tables: true,
};

const SCRIPTS: Scripts = Scripts {
    // It has no blocks or procedures, so most of these never come into play.
    variable_scope: VariableScope::Block,
    row_count: RowCount::QueriesAndWrites,
    rows_in_block: RowsInBlock::Shown,
    outer_return: OuterReturn::EndsBlock,
    strict_into_needs_row: false,
    into_takes_all_columns: false,
    placeholders: Placeholders::Percent,
    no_row: NoRow::GivesNulls,
    cursors_open_once: true,
    cursors_end_with_transaction: false,
    prepares_once: false,
    outputs: Outputs::ToVariables,
    recursion_needs_setting: false,
    call_result: CallResult::Nothing,
    parameter_types: ParameterTypes::AsWritten,
    settings_end_with_call: false,
    calls_table_functions: true,
};

const FUNCTIONS: Functions = Functions {
    form: FunctionForm::Macro,
    effects: FunctionEffects::Absent,
    recursion: FunctionRecursion::Refused,
    holds_clock: false,
    call_needs_schema: false,
    has_named_arguments: true,
    hides_built_in: true,
    is_apart_from_procedures: true,
    replacement_keeps_signature: false,
    is_held_by_tables: true,
    formula_needs_immutable: false,
};

const ERRORS: Errors = Errors {
    reach: |_| Reach::Transaction,
    found_ahead: None,
    syntax_dooms_transaction: true,
    // It has no handlers, so nothing reads these three.
    identify: |_| VendorCode::UNKNOWN,
    wording: |_| None,
    unworded_signal: |_| String::new(),
    handler_conditions: HandlerConditions::Absent,
};

const TRANSACTIONS: Transactions = Transactions {
    ddl_commits: false,
    only_temporaries_spare_transaction: false,
    second_begin: SecondBegin::Refused,
    end_needs_begin: true,
    atomic_blocks: false,
    doomed: Doomed::RefusesEverything,
    in_procedures: ProcedureTransactions::Unchecked,
    call_is_one_statement: false,
    rollback_undoes_set: false,
    start_precedes_any_instant: false,
};

const WRITING: Writing = Writing {
    name_quotes: ('"', '"'),
    flag: Type::Bool,
    any_text: Type::TEXT,
    usual_text_length: None,
    exact_collation: None,
    timestamp: "TIMESTAMP",
    surrogate_keys: SurrogateKeys::Sequence,
    begin: "BEGIN;",
    current_date: "CURRENT_DATE",
    today: Today::Clock,
    day_before: "({} - 1)",
    later: "{time} + INTERVAL '{count} {unit}'",
    counts_milliseconds: true,
    date_of_digits: "STRPTIME(CAST({} AS VARCHAR), '%Y%m%d')",
    differs: ["", " IS DISTINCT FROM ", ""],
    joined_update: JoinedUpdate::SourceInFrom,
};

const CATALOG_VIEWS: CatalogViews = CatalogViews {
    information_schema_in_capitals: false,
    has_sys_schema: false,
    show: ShowLayout::NamesWithViews,
    describe: DescribeLayout::WithKeys,
    described_int: "INTEGER",
};

const DBT: DbtAdapter = DbtAdapter {
    quotes_names: true,
    connects_to_target_schema: false,
    creates_schemas_in_named_database: true,
    drops_with_cascade: false,
    retypes_columns_by_copying: false,
    renames_to_full_name: false,
    enforces_keys: true,
    begins_transactions: true,
    deletes_key_lists_by_exists: true,
    default_incremental_strategy: IncrementalStrategy::DeleteInsert,
    snapshots_by_merge: false,
    seed_float_type: "float8",
    column_types: &[
        ("INT", "INTEGER"),
        ("REAL", "FLOAT"),
        ("VARCHAR()", "VARCHAR"),
        ("CHAR()", "VARCHAR"),
        ("TIMESTAMPTZ", "TIMESTAMP WITH TIME ZONE"),
    ],
    leaves_sizes_in_types: true,
};
