//! T-SQL, as SQL Server runs it.

use sqlparser::dialect::MsSqlDialect;

use super::Rules;
use super::behaviours::*;
use super::errors;
use super::format_codes;
use crate::dialect::Dialect;
use crate::sql::types::{Collation, Digits, Encoding, Json, Stamp, Type, Width};

pub const RULES: Rules = Rules {
    dialect: Dialect::Tsql,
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
    grammar: &MsSqlDialect {},
    backslash_escapes: false,
    statement_end: StatementEnd::NextStatement,
    control_flow: ControlFlow::Inline,
    definitions_stand_alone: true,
};

const IMPLIED: Implied = Implied {
    truncate_restarts_identity: true,
    drop_cascades: false,
    // Only WITH VALUES or NOT NULL fills it.
    added_column_takes_default: false,
    new_type_restates_column: true,
    identity_refuses_values: true,
    sequence_start: SequenceStart::EndOfType,
    procedure_uses_own_schema: true,
    select_into_is_strict: false,
};

const NAMING: Naming = Naming {
    case: NameCase::Ignored,
    tables_keep_case: false,
    default_schema: "dbo",
    falls_back_to_default_schema: false,
    variables: VariableInQuery::ColumnWins,
    procedure_qualifies_variables: false,
    dollar: DollarName::PseudoColumn,
    table_as_value: TableAsValue::Refused,
    unnamed_column: UnnamedColumn::Empty,
    output_has_declared_case: false,
    numbers_repeated_columns: false,
    alias_lists_all_columns: true,
    values_columns: NumberedName {
        stem: "column",
        first: 1,
    },
    function_alias_names_column: false,
};

const LOOKUP: Lookup = Lookup {
    has_name_prefixes: true,
    temporary_schema: None,
    temporaries_have_schemas: false,
    falls_back_to_default_schema: true,
    // Set-up scripts start there.
    system_database: Some("master"),
    use_takes_schema: false,
};

const TYPING: Typing = Typing {
    coercion: Coercion::Loose,
    text_is_own_number: false,
    int: Type::Int(Width::I32),
    count: Type::Int(Width::I32),
    timestamp: Type::Timestamp(Stamp::Plain(7)),
    now: Type::Timestamp(Stamp::Classic),
    type_names: TypeNames {
        wide: "DECIMAL(38,0)",
        decimal: "DECIMAL",
        double: "FLOAT",
        unbounded: "(MAX)",
        shows_text: false,
        bytes: "VARBINARY",
        uuid: "UNIQUEIDENTIFIER",
        timestamp: "DATETIME2",
        zoned: "DATETIMEOFFSET",
    },
};

const CONVERSIONS: Conversions = Conversions {
    own_casts: &[
        cast(Family::Bytes, Family::Uuid, CastContext::Implicit),
        cast(Family::Uuid, Family::Bytes, CastContext::Implicit),
        cast(Family::Bytes, Family::Int, CastContext::Implicit),
        cast(Family::Int, Family::Bytes, CastContext::Implicit),
        cast(Family::Bytes, Family::Text, CastContext::Implicit),
        cast(Family::Bytes, Family::Any, CastContext::Explicit),
        cast(Family::Any, Family::Bytes, CastContext::Explicit),
        cast(Family::Time, Family::Timestamp, CastContext::Implicit),
        cast(Family::Bool, Family::Number, CastContext::Assignment),
        cast(Family::Number, Family::Bool, CastContext::Implicit),
    ],
    to_variable: ToVariable::CuttingText,
    arguments_need_implicit_cast: false,
    checks_literals_early: false,
    try_cast_needs_text: false,
    numbers_and_text_are_conditions: false,
    text_converts_for_equality: false,
    boolean_with_number: BooleanWithNumber::Refused,
    real_with_exact_number: Type::Real,
    wide_decimals_lose_scale: true,
    common_text: CommonText::Longest,
    text_keeps_collation: true,
    text_keeps_length: true,
    collations_can_conflict: true,
    else_is_typed_first: false,
    lists_mix_types: false,
    bare_null: Type::Null,
    stored_null: Type::Int(Width::I32),
};

const DECLARATIONS: Declarations = Declarations {
    integer_literals: &[Width::I32],
    decimal_literals: DecimalLiteral::WithoutLeadingZero,
    exponent_makes_float: true,
    strings_are_untyped: false,
    integers_are_decimals: false,
    bare_decimal: Type::Decimal(Some(Digits {
        precision: 18,
        scale: 0,
        money: false,
    })),
    allows_any_digits: false,
    longest_text: Some(8000),
    default_length: Some(DefaultLength {
        declared: 1,
        in_cast: 30,
    }),
    fixed_text: FixedText::Padded,
    has_national_text: true,
    sequence_value: Type::BIGINT,
};

const NESTING: Nesting = Nesting {
    json: Json::Plain,
    enums: Enums::TextBesideOthers,
    collections: Collections::Documents,
    protects_types: true,
    tables_are_types: false,
};

const OPERATORS: Operators = Operators {
    ranks_unlike_parser: true,
    plus_joins: true,
    unary_plus_takes_anything: true,
    text_operands_are_floats: false,
    floats_have_remainder: false,
    constants_have_own_digits: true,
    days_added_to_date: DayCount::Refused,
    date_minus_date: None,
    date_plus_time: false,
    timestamps_subtract: false,
    text_minus_date_converts: false,
    whole_days_keep_date: false,
    time_serves_as_interval: false,
    day_before_advice: "DATEADD(day, -1, x)",
    at_time_zone: AtTimeZone::AddsZone,
    rows_compare_as_values: false,
    row_is_null_by_items: false,
    like_escape: "",
};

const CALLS: Calls = Calls {
    // Text with no length would be of a MAX type, which the text of a number is not.
    number_as_text: Type::varchar(41),
    null_as_number: Type::Int(Width::I32),
    // The number 0 is a DATETIME.
    other_as_moment: Type::Timestamp(Stamp::Classic),
    data_must_be_text_or_bytes: true,
    date_part: DatePartSpelling::Word,
    date_parts_are_all_listed: true,
    count_arguments: CountArguments::One,
    counts_whole_rows: false,
    sums_booleans: false,
    sums_text_and_bits: false,
    averages_dates: false,
    booleans_have_maximum: false,
    rank: Type::BIGINT,
    tile: Type::BIGINT,
    lag_keeps_value_type: true,
};

const NUMBERS: Numbers = Numbers {
    arithmetic: Arithmetic::Declared,
    allows_undefined_results: false,
    refuses_float_overflow: true,
    float_rounding: Rounding::HalfAwayFromZero,
    rounded_type: RoundedType::SamePrecision,
    floor_of_int_is_float: false,
};

const TEXT: TextRules = TextRules {
    collation: Collation::CaseInsensitive,
    cast_cuts_text: true,
    encoding: Encoding::Utf8,
    longest_sized_text: Some(8000),
    pads_binary: true,
    sorts_uuids_from_end: true,
    case_mapping: CaseMapping::Simple,
    length_type: Type::Int(Width::I32),
    bytes_follow_type: true,
    trim_follows_collation: true,
    negative_count: NegativeCount::Refused,
    pad_needs_filling: false,
    like_has_classes: true,
    like_ignores_trailing_spaces: true,
    // It has no regular expressions, so this is never read.
    regexes: RegexSyntax::Perl,
};

const DATES: Dates = Dates {
    first_short_year: 1950,
    // As under the default of SET DATEFIRST 7.
    week: Week::FromSunday,
    sunday: 1,
    ends_with_year_9999: true,
    date_has_clock_parts: false,
    fractions_include_seconds: false,
    formats: format_codes::DOT_NET,
};

const CASTS: Casts = Casts {
    decimal_to_int: Rounding::TowardZero,
    float_to_int: Rounding::TowardZero,
    float_to_decimal: FloatToDecimal::ByFifteenDigits,
    second_fractions: SecondFractions::Rounded {
        origin_year: 0,
        cut_from_digits: None,
    },
    time_wraps_at_midnight: true,
    cuts_bytes: true,
    never_cuts_numbers: true,
    drops_padding: false,
};

const PRINTING: Printing = Printing {
    floats: FloatPrinting {
        significant_digits: Some(6),
        exponent_from: 6,
        real_exponent_from: 6,
        exponent_digits: 3,
        whole_has_point: false,
        nan: "nan",
        infinity: "inf",
    },
    seconds: SecondsPrinting::AsDeclared,
    utc_suffix: " +00:00",
    intervals: IntervalPrinting::Abbreviated,
    // Only in messages. A cast takes bytes for those of the text: see `bytes_follow_type`.
    bytes: BytesPrinting::Escaped,
    items: ItemsPrinting::Unquoted,
    uuid_in_capitals: true,
    abbreviates_flags: false,
};

const READING: Reading = Reading {
    numbers: NumberSpellings {
        allows_any_whitespace: false,
        blank_is_zero: true,
        int_may_have_fraction: false,
        decimal_may_have_exponent: false,
        decimal_may_be_nan: false,
        float_may_be_nan: false,
        huge_float_is_infinite: false,
        has_code_notation: false,
    },
    true_words: &["true", "1"],
    false_words: &["false", "0"],
    uuid: UuidSpelling::StandardThenAnything,
    dates: DateReading::ByStyle,
    // It has no intervals, so this is never read.
    interval_signs: IntervalSigns::PlusOrMinus,
};

const QUERIES: Queries = Queries {
    nulls_first: (true, false),
    scans_by_primary_key: false,
    lateral_aliases: false,
    having_reads_outputs: false,
    implicit_recursion: true,
    whole_partition_values: false,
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
    series_of_dates: Type::Timestamp(Stamp::Plain(7)),
    series_of_numbers: None,
    pivot_names_keep_quotes: false,
    unpivot_needs_one_type: true,
    unpivot_value_comes_first: true,
    recursion_limit: Some(100),
    recursion_counts_last_round: false,
    recursion_keeps_type: true,
    recursion_keeps_text_length: true,
    recursive_null: Type::Int(Width::I32),
    view_of_wider_table: WidenedView::KeepsColumns,
    views_keep_their_tables: false,
};

const WRITES: Writes = Writes {
    keys: KeyEnforcement::EnforcedOnNull,
    unique_row_by_row: false,
    takes_rows_in_turn: false,
    cascades: Cascades {
        must_form_tree: true,
        null_is_refused_early: true,
        ..Cascades::UNLIMITED
    },
    merge: MergeRules {
        several_matches: SeveralMatches::RefusedUnlessAllDelete,
        one_clause_per_action: true,
        needs_semicolon: true,
        draws_for_every_row: false,
    },
    through_views: true,
    through_ctes: true,
    in_with: WriteInWith::Absent,
    returning_sees_other_tables: true,
    values_share_type: true,
    unlisted_columns: UnlistedColumns {
        skip_identity: true,
        skip_computed: true,
        may_outnumber_values: false,
    },
    identity_override: "SET IDENTITY_INSERT … ON",
    conflict_needs_key: false,
    conflict_update_needs_target: false,
    excluded_needs_qualifier: false,
    unconditional_when_goes_last: false,
};

const DEFINITIONS: Definitions = Definitions {
    enters_new_schema: false,
    view_uses_own_schema: true,
    protects_views: false,
    column_list_names_all: true,
    numbers_repeated_columns: false,
    query_copies_identity: true,
    query_adds_columns: false,
    copies_foreign_keys: true,
    identity_is_a_default: false,
    names_keys: false,
    keys_are_indexes: false,
    foreign_key_types: ForeignKeyTypes::Same,
    allows_no_columns: false,
    index_names_per_table: true,
    new_type_keeps_storage: false,
    constraints_hold_column: true,
    rename_leaves_schema: false,
    sequence_cascades_to_tables: false,
};

const SCRIPTS: Scripts = Scripts {
    variable_scope: VariableScope::Batch,
    row_count: RowCount::EveryStatement,
    rows_in_block: RowsInBlock::Shown,
    outer_return: OuterReturn::EndsBatch,
    strict_into_needs_row: false,
    into_takes_all_columns: true,
    placeholders: Placeholders::Printf,
    no_row: NoRow::KeepsVariables,
    cursors_open_once: true,
    cursors_end_with_transaction: false,
    prepares_once: false,
    outputs: Outputs::Marked,
    recursion_needs_setting: false,
    call_result: CallResult::Status,
    parameter_types: ParameterTypes::AsWritten,
    settings_end_with_call: true,
    calls_table_functions: false,
};

const FUNCTIONS: Functions = Functions {
    form: FunctionForm::Inline,
    effects: FunctionEffects::OwnTables,
    recursion: FunctionRecursion::UpTo(32),
    holds_clock: false,
    call_needs_schema: true,
    has_named_arguments: false,
    hides_built_in: false,
    is_apart_from_procedures: false,
    replacement_keeps_signature: false,
    is_held_by_tables: true,
    formula_needs_immutable: false,
};

const TRIGGERS: Triggers = Triggers {
    on_cascade: OnCascade::BeforeParent,
    form: TriggerForm::Batch,
    names_per_table: false,
    fire_by_name: false,
    fire_themselves: false,
    unwind_after_merge: false,
    share_transaction: true,
};

const ERRORS: Errors = Errors {
    // Many errors end only their statement, and the batch goes on.
    reach: errors::sql_server::reach,
    found_ahead: Some(errors::sql_server::is_found_ahead),
    syntax_dooms_transaction: false,
    identify: errors::sql_server::identify,
    wording: errors::sql_server::wording,
    unworded_signal: |_| String::new(),
    handler_conditions: HandlerConditions::Absent,
};

const TRANSACTIONS: Transactions = Transactions {
    ddl_commits: false,
    only_temporaries_spare_transaction: false,
    second_begin: SecondBegin::Counted,
    end_needs_begin: true,
    atomic_blocks: false,
    doomed: Doomed::RefusesWrites,
    in_procedures: ProcedureTransactions::Balanced,
    call_is_one_statement: false,
    rollback_undoes_set: false,
    start_precedes_any_instant: false,
};

const WRITING: Writing = Writing {
    name_quotes: ('[', ']'),
    flag: Type::Bit,
    any_text: Type::NATIONAL,
    // A bare VARCHAR holds one character.
    usual_text_length: Some(200),
    exact_collation: Some("Latin1_General_100_BIN2_UTF8"),
    // TIMESTAMP is a row version here, and no time at all.
    timestamp: "DATETIME2",
    surrogate_keys: SurrogateKeys::Identity("IDENTITY(1, 1)"),
    // Without XACT_ABORT, the load would go on after most errors.
    begin: "SET XACT_ABORT ON;\nBEGIN TRANSACTION;",
    current_date: "CAST(GETDATE() AS DATE)",
    today: Today::Variable {
        assignment: "DECLARE @today DATE = GETDATE();",
        name: "@today",
    },
    day_before: "DATEADD(day, -1, {})",
    later: "DATEADD({unit}, {count}, {time})",
    counts_milliseconds: true,
    date_of_digits: "CONVERT(DATE, CAST({} AS VARCHAR(8)), 112)",
    differs: ["", " IS DISTINCT FROM ", ""],
    joined_update: JoinedUpdate::BothInFrom,
};

const CATALOG_VIEWS: CatalogViews = CatalogViews {
    information_schema_in_capitals: true,
    has_sys_schema: true,
    // It has neither SHOW TABLES nor DESCRIBE, so these three are never read.
    show: ShowLayout::Summaries,
    describe: DescribeLayout::Brief,
    described_int: "INT",
};

pub const COUNTING_CHARACTERS: Rules = Rules {
    text: TextRules {
        encoding: Encoding::Characters,
        ..TEXT
    },
    ..RULES
};
