//! Snowflake.

use sqlparser::dialect::SnowflakeDialect;

use super::Rules;
use super::behaviours::*;
use super::errors;
use super::format_codes;
use crate::dialect::Dialect;
use crate::sql::types::{Collation, Encoding, Json, Stamp, Type, Width};

pub const RULES: Rules = Rules {
    dialect: Dialect::Snowflake,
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
    grammar: &SnowflakeDialect,
    backslash_escapes: true,
    statement_end: StatementEnd::Semicolon,
    control_flow: ControlFlow::Blocks,
    definitions_stand_alone: false,
};

const IMPLIED: Implied = Implied {
    truncate_restarts_identity: false,
    drop_cascades: true,
    added_column_takes_default: true,
    new_type_restates_column: false,
    identity_refuses_values: false,
    sequence_start: SequenceStart::One,
    // A procedure runs with its owner's rights, unless it says EXECUTE AS CALLER.
    procedure_uses_own_schema: true,
    select_into_is_strict: true,
};

const NAMING: Naming = Naming {
    case: NameCase::Upper,
    tables_keep_case: false,
    default_schema: "PUBLIC",
    falls_back_to_default_schema: true,
    variables: VariableInQuery::NeedsColon,
    procedure_qualifies_variables: false,
    dollar: DollarName::ColumnOrSessionVariable,
    table_as_value: TableAsValue::Refused,
    unnamed_column: UnnamedColumn::TextInCapitals,
    output_has_declared_case: false,
    numbers_repeated_columns: false,
    alias_lists_all_columns: false,
    values_columns: NumberedName {
        stem: "column",
        first: 1,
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
    coercion: Coercion::Loose,
    text_is_own_number: true,
    int: Type::WIDE,
    count: Type::WIDE,
    timestamp: Type::Timestamp(Stamp::Plain(9)),
    now: Type::Timestamp(Stamp::Zoned(9)),
    type_names: TypeNames {
        wide: "NUMBER(38,0)",
        decimal: "NUMBER",
        double: "FLOAT",
        unbounded: "",
        shows_text: false,
        bytes: "BINARY",
        uuid: "UUID",
        timestamp: "TIMESTAMP_NTZ",
        zoned: "TIMESTAMP_LTZ",
    },
};

const CONVERSIONS: Conversions = Conversions {
    own_casts: &[
        cast(Family::Bytes, Family::Text, CastContext::Explicit),
        cast(Family::Text, Family::Bytes, CastContext::Explicit),
        cast(Family::Bool, Family::Number, CastContext::Explicit),
        cast(Family::Number, Family::Bool, CastContext::Implicit),
        cast(Family::Number, Family::Timestamp, CastContext::Explicit),
    ],
    to_variable: ToVariable::AsToColumn,
    arguments_need_implicit_cast: false,
    checks_literals_early: false,
    try_cast_needs_text: true,
    numbers_and_text_are_conditions: true,
    text_converts_for_equality: false,
    boolean_with_number: BooleanWithNumber::Boolean,
    real_with_exact_number: Type::Real,
    wide_decimals_lose_scale: false,
    common_text: CommonText::Unbounded,
    text_keeps_collation: false,
    text_keeps_length: false,
    collations_can_conflict: false,
    else_is_typed_first: false,
    lists_mix_types: true,
    bare_null: Type::Null,
    stored_null: Type::TEXT,
};

const DECLARATIONS: Declarations = Declarations {
    integer_literals: &[Width::Wide],
    decimal_literals: DecimalLiteral::WithoutTrailingZeros,
    exponent_makes_float: false,
    strings_are_untyped: false,
    integers_are_decimals: true,
    bare_decimal: Type::WIDE,
    allows_any_digits: false,
    longest_text: Some(134_217_728),
    default_length: None,
    fixed_text: FixedText::Unpadded,
    has_national_text: false,
    sequence_value: Type::WIDE,
};

const NESTING: Nesting = Nesting {
    json: Json::Variant,
    enums: Enums::TextBesideOthers,
    collections: Collections::Documents,
    protects_types: false,
    tables_are_types: false,
};

const OPERATORS: Operators = Operators {
    ranks_unlike_parser: true,
    plus_joins: false,
    unary_plus_takes_anything: false,
    text_operands_are_floats: true,
    floats_have_remainder: true,
    constants_have_own_digits: false,
    days_added_to_date: DayCount::AnyWholeNumber,
    date_minus_date: Some(Type::WIDE),
    date_plus_time: true,
    timestamps_subtract: false,
    text_minus_date_converts: true,
    whole_days_keep_date: true,
    time_serves_as_interval: false,
    day_before_advice: "DATEADD(day, -1, x)",
    at_time_zone: AtTimeZone::Absent,
    rows_compare_as_values: false,
    row_is_null_by_items: false,
    like_escape: "",
};

const CALLS: Calls = Calls {
    number_as_text: Type::TEXT,
    null_as_number: Type::WIDE,
    other_as_moment: Type::Timestamp(Stamp::Plain(9)),
    data_must_be_text_or_bytes: false,
    date_part: DatePartSpelling::WordOrString,
    date_parts_are_all_listed: false,
    count_arguments: CountArguments::OneOrMore,
    counts_whole_rows: false,
    sums_booleans: false,
    sums_text_and_bits: true,
    averages_dates: false,
    booleans_have_maximum: true,
    rank: Type::WIDE,
    tile: Type::WIDE,
    lag_keeps_value_type: false,
};

const NUMBERS: Numbers = Numbers {
    arithmetic: Arithmetic::SixMoreDigits,
    allows_undefined_results: false,
    refuses_float_overflow: false,
    float_rounding: Rounding::HalfAwayFromZero,
    rounded_type: RoundedType::OneMoreDigit,
    floor_of_int_is_float: false,
};

const TEXT: TextRules = TextRules {
    collation: Collation::Binary,
    cast_cuts_text: false,
    encoding: Encoding::Characters,
    longest_sized_text: None,
    pads_binary: false,
    sorts_uuids_from_end: false,
    case_mapping: CaseMapping::Full,
    length_type: Type::WIDE,
    bytes_follow_type: false,
    trim_follows_collation: false,
    negative_count: NegativeCount::Nothing,
    pad_needs_filling: false,
    like_has_classes: false,
    like_ignores_trailing_spaces: false,
    regexes: RegexSyntax::PosixExtended,
};

const DATES: Dates = Dates {
    first_short_year: 1970,
    week: Week::Iso,
    sunday: 0,
    ends_with_year_9999: false,
    date_has_clock_parts: true,
    fractions_include_seconds: false,
    formats: format_codes::SNOWFLAKE,
};

const CASTS: Casts = Casts {
    decimal_to_int: Rounding::HalfAwayFromZero,
    float_to_int: Rounding::HalfAwayFromZero,
    float_to_decimal: FloatToDecimal::ByFifteenDigits,
    second_fractions: SecondFractions::Cut,
    time_wraps_at_midnight: false,
    cuts_bytes: false,
    never_cuts_numbers: false,
    drops_padding: false,
};

const PRINTING: Printing = Printing {
    floats: FloatPrinting {
        significant_digits: Some(10),
        exponent_from: 15,
        real_exponent_from: 6,
        exponent_digits: 2,
        whole_has_point: false,
        nan: "nan",
        infinity: "inf",
    },
    seconds: SecondsPrinting::Milliseconds,
    utc_suffix: " +0000",
    intervals: IntervalPrinting::Abbreviated,
    bytes: BytesPrinting::Hex,
    items: ItemsPrinting::Json,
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
        has_code_notation: false,
    },
    true_words: &["true", "1", "t", "y", "yes", "on"],
    false_words: &["false", "0", "f", "n", "no", "off"],
    uuid: UuidSpelling::Standard,
    dates: DateReading::Listed(DateSpellings {
        formats: &["%Y-%m-%d", "%m/%d/%Y", "%d-%b-%Y"],
        has_eight_digits: false,
        has_infinity: false,
        converts_to_utc: false,
        date_is_a_time: false,
        unread: &[
            UnreadSpelling::MonthName,
            UnreadSpelling::SecondsSince1970,
            UnreadSpelling::MonthFirstWithShortYear,
        ],
    }),
    interval_signs: IntervalSigns::PlusOrMinus,
};

const QUERIES: Queries = Queries {
    nulls_first: (false, true),
    scans_by_primary_key: false,
    lateral_aliases: true,
    having_reads_outputs: false,
    implicit_recursion: true,
    whole_partition_values: true,
    key_implies_columns: false,
    follows_dependencies: false,
    distinct_sorts_by_anything: false,
    distinct_on_leads_order: false,
    types_literals_early: false,
    union_falls_back_to_text: false,
    draws_after_sorting: false,
    using_column_stays_in_place: false,
    using_follows_first_table: false,
    subqueries_are_lateral: false,
    functions_are_lateral: false,
    series_of_dates: Type::Timestamp(Stamp::Plain(9)),
    series_of_numbers: None,
    pivot_names_keep_quotes: true,
    unpivot_needs_one_type: false,
    unpivot_value_comes_first: false,
    recursion_limit: None,
    recursion_counts_last_round: false,
    recursion_keeps_type: false,
    recursion_keeps_text_length: false,
    recursive_null: Type::TEXT,
    view_of_wider_table: WidenedView::Fails,
    views_keep_their_tables: false,
};

const WRITES: Writes = Writes {
    keys: KeyEnforcement::Ignored,
    unique_row_by_row: false,
    takes_rows_in_turn: false,
    cascades: Cascades::UNLIMITED,
    merge: MergeRules {
        several_matches: SeveralMatches::RefusedUnlessAllDelete,
        one_clause_per_action: false,
        needs_semicolon: false,
        draws_for_every_row: false,
    },
    through_views: false,
    through_ctes: false,
    in_with: WriteInWith::Absent,
    returning_sees_other_tables: true,
    values_share_type: true,
    unlisted_columns: UnlistedColumns {
        skip_identity: false,
        skip_computed: true,
        may_outnumber_values: false,
    },
    identity_override: "OVERRIDING SYSTEM VALUE",
    conflict_needs_key: false,
    conflict_update_needs_target: false,
    excluded_needs_qualifier: false,
    unconditional_when_goes_last: false,
};

const DEFINITIONS: Definitions = Definitions {
    enters_new_schema: true,
    view_uses_own_schema: true,
    protects_views: false,
    column_list_names_all: true,
    numbers_repeated_columns: false,
    query_copies_identity: false,
    query_adds_columns: false,
    copies_foreign_keys: true,
    identity_is_a_default: true,
    names_keys: false,
    keys_are_indexes: false,
    foreign_key_types: ForeignKeyTypes::Any,
    allows_no_columns: false,
    index_names_per_table: false,
    new_type_keeps_storage: true,
    constraints_hold_column: false,
    rename_leaves_schema: true,
    sequence_cascades_to_tables: false,
};

const SCRIPTS: Scripts = Scripts {
    variable_scope: VariableScope::Block,
    row_count: RowCount::Writes,
    rows_in_block: RowsInBlock::Dropped,
    outer_return: OuterReturn::ShowsValue,
    strict_into_needs_row: false,
    into_takes_all_columns: true,
    // Its RAISE takes no text, so this is never read.
    placeholders: Placeholders::Percent,
    no_row: NoRow::GivesNulls,
    cursors_open_once: false,
    cursors_end_with_transaction: false,
    prepares_once: false,
    outputs: Outputs::ToVariables,
    recursion_needs_setting: false,
    call_result: CallResult::Row,
    parameter_types: ParameterTypes::OneExactNumber,
    settings_end_with_call: false,
    calls_table_functions: false,
};

const FUNCTIONS: Functions = Functions {
    form: FunctionForm::QuotedExpression,
    effects: FunctionEffects::Absent,
    recursion: FunctionRecursion::Refused,
    holds_clock: false,
    call_needs_schema: false,
    has_named_arguments: true,
    hides_built_in: false,
    is_apart_from_procedures: true,
    replacement_keeps_signature: false,
    is_held_by_tables: false,
    formula_needs_immutable: false,
};

const ERRORS: Errors = Errors {
    // Only the failed statement is undone, and the transaction goes on.
    reach: |_| Reach::Batch,
    found_ahead: None,
    syntax_dooms_transaction: false,
    identify: errors::snowflake::identify,
    wording: errors::snowflake::wording,
    unworded_signal: |_| String::new(),
    handler_conditions: HandlerConditions::Exceptions,
};

const TRANSACTIONS: Transactions = Transactions {
    ddl_commits: true,
    only_temporaries_spare_transaction: false,
    second_begin: SecondBegin::Ignored,
    end_needs_begin: false,
    atomic_blocks: false,
    doomed: Doomed::RefusesEverything,
    in_procedures: ProcedureTransactions::Independent,
    call_is_one_statement: true,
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
    surrogate_keys: SurrogateKeys::Identity("IDENTITY(1, 1)"),
    begin: "BEGIN;",
    current_date: "CURRENT_DATE",
    today: Today::Variable {
        assignment: "SET today = CURRENT_DATE;",
        name: "$today",
    },
    day_before: "({} - 1)",
    later: "DATEADD({unit}, {count}, {time})",
    counts_milliseconds: true,
    date_of_digits: "TO_DATE(CAST({} AS VARCHAR), 'YYYYMMDD')",
    differs: ["", " IS DISTINCT FROM ", ""],
    joined_update: JoinedUpdate::SourceInFrom,
};

const CATALOG_VIEWS: CatalogViews = CatalogViews {
    information_schema_in_capitals: true,
    has_sys_schema: false,
    show: ShowLayout::Summaries,
    describe: DescribeLayout::Brief,
    described_int: "INT",
};

const DBT: DbtAdapter = DbtAdapter {
    quotes_names: false,
    connects_to_target_schema: true,
    creates_schemas_in_named_database: true,
    drops_with_cascade: false,
    retypes_columns_by_copying: false,
    renames_to_full_name: true,
    enforces_keys: false,
    begins_transactions: false,
    deletes_key_lists_by_exists: false,
    default_incremental_strategy: IncrementalStrategy::Merge,
    snapshots_by_merge: true,
    seed_float_type: "float",
    column_types: &[
        ("INT", "NUMBER(38,0)"),
        ("BIGINT", "NUMBER(38,0)"),
        ("VARCHAR", "VARCHAR(16777216)"),
        ("CHAR()", "VARCHAR()"),
    ],
    leaves_sizes_in_types: false,
};
