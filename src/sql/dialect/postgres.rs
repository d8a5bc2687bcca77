//! PostgreSQL.

use sqlparser::dialect::PostgreSqlDialect;

use super::Rules;
use super::behaviours::*;
use super::errors;
use super::format_codes;
use crate::dialect::Dialect;
use crate::sql::types::{Collation, Encoding, Json, Stamp, Type, Width};

pub const RULES: Rules = Rules {
    dialect: Dialect::Postgres,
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
    dbt: Some(DBT),
};

const SYNTAX: Syntax = Syntax {
    grammar: &PostgreSqlDialect {},
    backslash_escapes: false,
    statement_end: StatementEnd::Semicolon,
    control_flow: ControlFlow::Blocks,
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
    case: NameCase::Lower,
    tables_keep_case: false,
    default_schema: "public",
    falls_back_to_default_schema: false,
    variables: VariableInQuery::ClashesWithColumn,
    procedure_qualifies_variables: true,
    dollar: DollarName::Parameter,
    table_as_value: TableAsValue::Row,
    unnamed_column: UnnamedColumn::FunctionName,
    output_has_declared_case: false,
    numbers_repeated_columns: false,
    alias_lists_all_columns: false,
    values_columns: NumberedName {
        stem: "column",
        first: 1,
    },
    function_alias_names_column: true,
};

const LOOKUP: Lookup = Lookup {
    has_name_prefixes: false,
    temporary_schema: Some("pg_temp"),
    temporaries_have_schemas: false,
    falls_back_to_default_schema: false,
    system_database: Some("postgres"),
    use_takes_schema: true,
};

const TYPING: Typing = Typing {
    coercion: Coercion::Strict,
    text_is_own_number: false,
    int: Type::Int(Width::I32),
    count: Type::BIGINT,
    timestamp: Type::Timestamp(Stamp::Plain(6)),
    now: Type::Timestamp(Stamp::Zoned(6)),
    type_names: TypeNames {
        wide: "NUMERIC",
        decimal: "NUMERIC",
        double: "DOUBLE PRECISION",
        unbounded: "",
        shows_text: true,
        bytes: "BYTEA",
        uuid: "UUID",
        timestamp: "TIMESTAMP",
        zoned: "TIMESTAMPTZ",
    },
};

const CONVERSIONS: Conversions = Conversions {
    own_casts: &[
        cast(Family::Time, Family::Interval, CastContext::Assignment),
        cast(Family::Interval, Family::Time, CastContext::Assignment),
        cast(Family::Bool, Family::Int32, CastContext::Explicit),
        cast(Family::Int32, Family::Bool, CastContext::Explicit),
    ],
    to_variable: ToVariable::ByAnyCast,
    arguments_need_implicit_cast: true,
    checks_literals_early: true,
    try_cast_needs_text: false,
    numbers_and_text_are_conditions: false,
    text_converts_for_equality: false,
    boolean_with_number: BooleanWithNumber::Refused,
    real_with_exact_number: Type::Double,
    wide_decimals_lose_scale: false,
    common_text: CommonText::First,
    text_keeps_collation: false,
    text_keeps_length: false,
    collations_can_conflict: false,
    else_is_typed_first: true,
    lists_mix_types: false,
    bare_null: Type::TEXT,
    stored_null: Type::TEXT,
};

const DECLARATIONS: Declarations = Declarations {
    integer_literals: &[Width::I32, Width::I64],
    decimal_literals: DecimalLiteral::Unbounded,
    exponent_makes_float: false,
    strings_are_untyped: true,
    integers_are_decimals: false,
    bare_decimal: Type::Decimal(None),
    allows_any_digits: true,
    longest_text: Some(134_217_728),
    default_length: None,
    fixed_text: FixedText::PaddedInsignificantly,
    has_national_text: false,
    sequence_value: Type::BIGINT,
};

const NESTING: Nesting = Nesting {
    json: Json::Verbatim,
    enums: Enums::OwnType,
    collections: Collections::Positional,
    protects_types: true,
    tables_are_types: true,
};

const OPERATORS: Operators = Operators {
    ranks_unlike_parser: false,
    plus_joins: false,
    unary_plus_takes_anything: false,
    text_operands_are_floats: false,
    floats_have_remainder: false,
    constants_have_own_digits: false,
    days_added_to_date: DayCount::UpToInt,
    date_minus_date: Some(Type::Int(Width::I32)),
    date_plus_time: true,
    timestamps_subtract: true,
    text_minus_date_converts: false,
    whole_days_keep_date: false,
    time_serves_as_interval: true,
    day_before_advice: "x - INTERVAL '1 day'",
    at_time_zone: AtTimeZone::AddsOrRemovesZone,
    rows_compare_as_values: false,
    row_is_null_by_items: true,
    like_escape: "\\",
};

const CALLS: Calls = Calls {
    number_as_text: Type::TEXT,
    null_as_number: Type::Double,
    other_as_moment: Type::TIMESTAMP,
    data_must_be_text_or_bytes: false,
    date_part: DatePartSpelling::String,
    date_parts_are_all_listed: true,
    count_arguments: CountArguments::One,
    counts_whole_rows: true,
    sums_booleans: false,
    sums_text_and_bits: true,
    averages_dates: true,
    booleans_have_maximum: false,
    rank: Type::BIGINT,
    tile: Type::Int(Width::I32),
    lag_keeps_value_type: false,
};

const NUMBERS: Numbers = Numbers {
    arithmetic: Arithmetic::Unbounded,
    allows_undefined_results: false,
    refuses_float_overflow: true,
    float_rounding: Rounding::HalfToEven,
    rounded_type: RoundedType::Unbounded,
    floor_of_int_is_float: true,
};

const TEXT: TextRules = TextRules {
    collation: Collation::Binary,
    cast_cuts_text: true,
    encoding: Encoding::Characters,
    longest_sized_text: None,
    pads_binary: false,
    sorts_uuids_from_end: false,
    case_mapping: CaseMapping::Simple,
    length_type: Type::Int(Width::I32),
    bytes_follow_type: false,
    trim_follows_collation: false,
    negative_count: NegativeCount::AllButSoMany,
    pad_needs_filling: false,
    like_has_classes: false,
    like_ignores_trailing_spaces: false,
    regexes: RegexSyntax::PosixAdvanced,
};

const DATES: Dates = Dates {
    first_short_year: 1970,
    week: Week::Iso,
    sunday: 0,
    ends_with_year_9999: false,
    date_has_clock_parts: false,
    fractions_include_seconds: true,
    formats: format_codes::POSTGRES,
};

const CASTS: Casts = Casts {
    decimal_to_int: Rounding::HalfAwayFromZero,
    float_to_int: Rounding::HalfToEven,
    float_to_decimal: FloatToDecimal::ByFifteenDigits,
    second_fractions: SecondFractions::Rounded {
        origin_year: 2000,
        cut_from_digits: None,
    },
    time_wraps_at_midnight: false,
    cuts_bytes: false,
    never_cuts_numbers: false,
    drops_padding: true,
};

const PRINTING: Printing = Printing {
    floats: FloatPrinting {
        significant_digits: None,
        exponent_from: 15,
        real_exponent_from: 6,
        exponent_digits: 2,
        whole_has_point: false,
        nan: "NaN",
        infinity: "Infinity",
    },
    seconds: SecondsPrinting::Shortest,
    utc_suffix: "+00",
    intervals: IntervalPrinting::Abbreviated,
    bytes: BytesPrinting::PrefixedHex,
    items: ItemsPrinting::DoubleQuoted,
    uuid_in_capitals: false,
    abbreviates_flags: true,
};

const READING: Reading = Reading {
    numbers: NumberSpellings {
        allows_any_whitespace: true,
        blank_is_zero: false,
        int_may_have_fraction: false,
        decimal_may_have_exponent: true,
        decimal_may_be_nan: true,
        float_may_be_nan: true,
        huge_float_is_infinite: false,
        // From release 16.
        has_code_notation: true,
    },
    true_words: &["true", "1", "t", "y", "yes", "on"],
    false_words: &["false", "0", "f", "n", "no", "off"],
    uuid: UuidSpelling::AfterAnyFour,
    dates: DateReading::Listed(DateSpellings {
        formats: &[
            "%Y-%m-%d",
            "%Y/%m/%d",
            "%Y.%m.%d",
            "%m/%d/%Y",
            "%m-%d-%Y",
            "%m.%d.%Y",
            "%d-%b-%Y",
            "%Y-%b-%d",
            "%d %B %Y",
            "%B %d %Y",
            "%B %d, %Y",
        ],
        has_eight_digits: true,
        has_infinity: true,
        converts_to_utc: true,
        date_is_a_time: false,
        unread: &[
            UnreadSpelling::Word("now"),
            UnreadSpelling::Word("today"),
            UnreadSpelling::Word("yesterday"),
            UnreadSpelling::Word("tomorrow"),
            UnreadSpelling::Word("epoch"),
            UnreadSpelling::Word("j"),
            UnreadSpelling::MonthName,
            UnreadSpelling::SixDigits,
            UnreadSpelling::DayOfYear,
            UnreadSpelling::LongYearFirst,
            UnreadSpelling::MonthFirst,
            UnreadSpelling::EndOfDay,
        ],
    }),
    interval_signs: IntervalSigns::MayStandApart,
};

const QUERIES: Queries = Queries {
    nulls_first: (false, true),
    scans_by_primary_key: false,
    lateral_aliases: false,
    having_reads_outputs: false,
    implicit_recursion: false,
    whole_partition_values: false,
    key_implies_columns: true,
    follows_dependencies: false,
    distinct_sorts_by_anything: false,
    distinct_on_leads_order: true,
    types_literals_early: true,
    union_falls_back_to_text: false,
    draws_after_sorting: true,
    using_column_stays_in_place: false,
    using_follows_first_table: false,
    subqueries_are_lateral: false,
    functions_are_lateral: true,
    series_of_dates: Type::Timestamp(Stamp::Zoned(6)),
    series_of_numbers: None,
    pivot_names_keep_quotes: false,
    unpivot_needs_one_type: false,
    unpivot_value_comes_first: false,
    recursion_limit: None,
    recursion_counts_last_round: false,
    recursion_keeps_type: true,
    recursion_keeps_text_length: false,
    recursive_null: Type::TEXT,
    view_of_wider_table: WidenedView::KeepsColumns,
    views_keep_their_tables: true,
};

const WRITES: Writes = Writes {
    keys: KeyEnforcement::Enforced,
    unique_row_by_row: true,
    takes_rows_in_turn: false,
    cascades: Cascades::UNLIMITED,
    merge: MergeRules {
        several_matches: SeveralMatches::Refused,
        one_clause_per_action: false,
        needs_semicolon: false,
        draws_for_every_row: false,
    },
    through_views: true,
    through_ctes: false,
    in_with: WriteInWith::RunsWhenRead,
    returning_sees_other_tables: true,
    values_share_type: false,
    unlisted_columns: UnlistedColumns {
        skip_identity: false,
        skip_computed: false,
        may_outnumber_values: true,
    },
    identity_override: "OVERRIDING SYSTEM VALUE",
    conflict_needs_key: false,
    conflict_update_needs_target: true,
    excluded_needs_qualifier: false,
    unconditional_when_goes_last: false,
};

const DEFINITIONS: Definitions = Definitions {
    enters_new_schema: false,
    view_uses_own_schema: false,
    protects_views: true,
    column_list_names_all: false,
    numbers_repeated_columns: false,
    query_copies_identity: false,
    query_adds_columns: false,
    copies_foreign_keys: false,
    identity_is_a_default: false,
    names_keys: true,
    keys_are_indexes: false,
    foreign_key_types: ForeignKeyTypes::Comparable,
    allows_no_columns: true,
    index_names_per_table: false,
    new_type_keeps_storage: false,
    constraints_hold_column: false,
    rename_leaves_schema: false,
    sequence_cascades_to_tables: false,
};

const SCRIPTS: Scripts = Scripts {
    variable_scope: VariableScope::Block,
    row_count: RowCount::QueriesAndWrites,
    rows_in_block: RowsInBlock::Refused,
    outer_return: OuterReturn::EndsBlock,
    strict_into_needs_row: true,
    into_takes_all_columns: false,
    placeholders: Placeholders::Percent,
    no_row: NoRow::GivesNulls,
    cursors_open_once: true,
    cursors_end_with_transaction: true,
    prepares_once: true,
    outputs: Outputs::ToVariablesOrRow,
    recursion_needs_setting: false,
    call_result: CallResult::Nothing,
    parameter_types: ParameterTypes::Unsized,
    settings_end_with_call: false,
    calls_table_functions: false,
};

const FUNCTIONS: Functions = Functions {
    form: FunctionForm::QuotedStatements,
    effects: FunctionEffects::UnlessStable,
    recursion: FunctionRecursion::Allowed,
    holds_clock: false,
    call_needs_schema: false,
    has_named_arguments: true,
    hides_built_in: false,
    is_apart_from_procedures: false,
    replacement_keeps_signature: true,
    is_held_by_tables: true,
    formula_needs_immutable: true,
};

const TRIGGERS: Triggers = Triggers {
    on_cascade: OnCascade::AfterParent,
    form: TriggerForm::CallsFunction,
    names_per_table: true,
    fire_by_name: true,
    fire_themselves: true,
    unwind_after_merge: true,
    share_transaction: false,
};

const ERRORS: Errors = Errors {
    reach: |_| Reach::Transaction,
    found_ahead: None,
    syntax_dooms_transaction: true,
    identify: errors::postgres::identify,
    wording: errors::postgres::wording,
    unworded_signal: |condition| condition.unwrap_or("P0001").to_owned(),
    handler_conditions: HandlerConditions::States(
        errors::postgres::CONDITIONS,
        errors::postgres_conditions::NEVER_MET,
    ),
};

const TRANSACTIONS: Transactions = Transactions {
    ddl_commits: false,
    only_temporaries_spare_transaction: false,
    second_begin: SecondBegin::Ignored,
    end_needs_begin: false,
    atomic_blocks: true,
    doomed: Doomed::RefusesEverything,
    in_procedures: ProcedureTransactions::Unchecked,
    call_is_one_statement: false,
    rollback_undoes_set: true,
    start_precedes_any_instant: true,
};

const WRITING: Writing = Writing {
    name_quotes: ('"', '"'),
    flag: Type::Bool,
    any_text: Type::TEXT,
    usual_text_length: None,
    exact_collation: None,
    timestamp: "TIMESTAMP",
    surrogate_keys: SurrogateKeys::Identity("GENERATED BY DEFAULT AS IDENTITY"),
    begin: "BEGIN;",
    current_date: "CURRENT_DATE",
    today: Today::Clock,
    day_before: "({} - 1)",
    later: "{time} + INTERVAL '{count} {unit}'",
    counts_milliseconds: true,
    date_of_digits: "TO_DATE(CAST({} AS VARCHAR), 'YYYYMMDD')",
    differs: ["", " IS DISTINCT FROM ", ""],
    joined_update: JoinedUpdate::SourceInFrom,
};

const CATALOG_VIEWS: CatalogViews = CatalogViews {
    information_schema_in_capitals: false,
    has_sys_schema: false,
    // It has neither SHOW TABLES nor DESCRIBE, so these three are never read.
    show: ShowLayout::Summaries,
    describe: DescribeLayout::Brief,
    described_int: "INT",
};

const DBT: DbtAdapter = DbtAdapter {
    quotes_names: true,
    connects_to_target_schema: false,
    creates_schemas_in_named_database: false,
    drops_with_cascade: true,
    retypes_columns_by_copying: true,
    renames_to_full_name: false,
    enforces_keys: true,
    begins_transactions: false,
    deletes_key_lists_by_exists: false,
    default_incremental_strategy: IncrementalStrategy::DeleteInsert,
    snapshots_by_merge: false,
    seed_float_type: "float8",
    column_types: &[
        ("BOOLEAN", "boolean"),
        ("SMALLINT", "smallint"),
        ("INT", "integer"),
        ("BIGINT", "bigint"),
        ("NUMERIC()", "numeric()"),
        ("REAL", "real"),
        ("DOUBLE PRECISION", "double precision"),
        ("VARCHAR", "text"),
        ("VARCHAR()", "character varying()"),
        ("CHAR()", "character()"),
        ("BYTEA", "bytea"),
        ("UUID", "uuid"),
        ("DATE", "date"),
        ("TIME", "time without time zone"),
        ("TIMESTAMP", "timestamp without time zone"),
        ("TIMESTAMPTZ", "timestamp with time zone"),
        ("INTERVAL", "interval"),
        ("JSON", "json"),
        ("JSONB", "jsonb"),
    ],
    leaves_sizes_in_types: false,
};
