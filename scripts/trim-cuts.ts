/**
 * What `trim.ts` cuts from GlueSQL and sqlparser. A cut function panics if it is called after all.
 *
 * Each cut has what it saves: the growth of the gzipped core_bg.wasm when that cut alone is left out. The savings overlap
 * (LIKE and points both bring in regular expressions), so they don't add up. A cut under 10 KB is not worth its upkeep.
 */

export interface Edit {
  /** Under the crate's src/. */
  file: string;
  find: RegExp;
  replacement: string;
}

export interface Cut {
  name: string;
  edits: Edit[];
}

const PANIC = 'panic!("this part was cut by scripts/trim.ts")';

/** The only statements that sqlparser is asked to read. src/sql/parse/ reads every other kind itself. */
const STATEMENTS = ['Query', 'Insert', 'Update', 'Delete', 'Merge'];

const PRINT_STATEMENT = `match self {
  ${STATEMENTS.map((kind) => `Self::${kind}(it) => fmt::Display::fmt(it, f),`).join('\n')}
  _ => ${PANIC},
}`;

const SPAN_OF_STATEMENT = `match self {
  ${STATEMENTS.map((kind) => `Self::${kind}(it) => it.span(),`).join('\n')}
  _ => ${PANIC},
}`;

const STATEMENT_TRAITS = `
impl Clone for Statement {
  fn clone(&self) -> Self {
    match self {
      ${STATEMENTS.map((kind) => `Self::${kind}(it) => Self::${kind}(it.clone()),`).join('\n')}
      _ => ${PANIC},
    }
  }
}
impl PartialEq for Statement {
  fn eq(&self, other: &Self) -> bool {
    match (self, other) {
      ${STATEMENTS.map((kind) => `(Self::${kind}(one), Self::${kind}(other)) => one == other,`).join('\n')}
      _ => false,
    }
  }
}
impl fmt::Debug for Statement {
  fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result { ${PRINT_STATEMENT} }
}
`;

const CLONE_CONDITION = `
impl Clone for ExprPlan {
  fn clone(&self) -> Self {
    match self {
      Self::Value(it) => Self::Value(it.clone()),
      Self::Identifier(it) => Self::Identifier(it.clone()),
      Self::IsNull(it) => Self::IsNull(it.clone()),
      Self::IsNotNull(it) => Self::IsNotNull(it.clone()),
      Self::BinaryOp { left, op, right } => Self::BinaryOp { left: left.clone(), op: op.clone(), right: right.clone() },
      Self::Case { operand, when_then, else_result } =>
        Self::Case { operand: operand.clone(), when_then: when_then.clone(), else_result: else_result.clone() },
      _ => ${PANIC},
    }
  }
}
`;

const DEBUG_LITERAL = `
impl std::fmt::Debug for Literal {
  fn fmt(&self, _: &mut std::fmt::Formatter) -> std::fmt::Result { ${PANIC} }
}
`;

/** By the release that they were written for. */
export const CUTS: Record<string, Cut[]> = {
  // src/sql/lower/ sends only queries, with comparisons, CASE and IS NULL.
  'gluesql-core 0.20': [
    {
      name: 'statements other than queries', // 47 KB
      edits: [
        startWith(
          'executor/execute.rs',
          'execute_inner',
          `let StatementPlan::Query(query) = statement else { ${PANIC} }; return select::execute(storage, query);`,
        ),
      ],
    },
    {
      name: 'operators other than comparisons', // 55 KB
      edits: [
        keepVariants(
          'executor/evaluate/expr.rs',
          'binary_op',
          'op',
          ['Eq', 'NotEq', 'Lt', 'LtEq', 'Gt', 'GtEq'].map((name) => `BinaryOperator::${name}`),
        ),
      ],
    },
    {
      name: 'other expressions, joins, subqueries and DISTINCT', // about 20 KB
      edits: [
        keepVariants(
          'executor/evaluate.rs',
          'evaluate_inner',
          'expr',
          ['Value', 'Identifier', 'BinaryOp', 'IsNull', 'IsNotNull', 'Case'].map((name) => `ExprPlan::${name}`),
        ),
        // Only a literal is evaluated to anything but a value, and we send none.
        ...['self', 'other'].flatMap((side) => [
          keepVariants('executor/evaluate/evaluated/cmp.rs', 'evaluate_cmp', side, ['Evaluated::Value']),
          keepVariants('executor/evaluate/evaluated/eq.rs', 'evaluate_eq', side, ['Evaluated::Value']),
        ]),
        keepVariants('executor/evaluate/evaluated.rs', 'fmt', 'self', ['Evaluated::Value']),
        keepVariants('executor/evaluate/evaluated.rs', 'try_from', 'e', ['Evaluated::Value']),
        cutFunction('executor/query/join/inner.rs', 'execute'),
        cutFunction('executor/query/join/left_outer.rs', 'execute'),
        cutFunction('executor/query/source/derived.rs', 'execute'),
        cutFunction('executor/query/order_by/values.rs', 'sort'),
        cutFunction('executor/query/distinct.rs', 'execute'),
      ],
    },
    {
      name: 'copying and printing of other expressions', // about 29 KB
      edits: [
        ownClone('plan/statement/expr.rs', 'ExprPlan', CLONE_CONDITION),
        // The syntax of an expression is only in a column's default, and our scratch tables have none.
        ownClone('ast/expr.rs', 'Expr', `impl Clone for Expr { fn clone(&self) -> Self { ${PANIC} } }`),
        cutFunction('ast/expr.rs', 'to_sql_with'),
        cutFunction('data/value/json.rs', 'try_from'),
        cutFunction('executor/evaluate/evaluated/like.rs', 'like'),
      ],
    },
    {
      name: 'literals, with their big numbers, and what else the optimiser leaves of those expressions', // about 20 KB
      edits: [
        ...['typed_string', 'unary_op', 'between', 'array_index'].map((name) =>
          cutFunction('executor/evaluate/expr.rs', name),
        ),
        cutFunction('executor/evaluate/evaluated.rs', 'cast'),
        cutFunction('executor/evaluate/evaluated/regex.rs', 'regex'),
        cutFunction('executor/evaluate/evaluated/convert/number.rs', 'number_to_value'),
        cutFunction('executor/evaluate/evaluated/convert/text.rs', 'text_to_value'),
        cutFunction('executor/query/offset.rs', 'execute'),
        cutFunction('executor/query/source/series.rs', 'execute'),
        {
          file: 'executor/evaluate/evaluated.rs',
          find: /Evaluated::Number\(value\) => value\.to_string\(\),/g,
          replacement: `Evaluated::Number(_) => ${PANIC},`,
        },
        {
          file: 'ast/literal.rs',
          find: /#\[derive\(Debug, (.*\npub enum Literal )/,
          replacement: `${DEBUG_LITERAL}#[derive($1`,
        },
      ],
    },
    {
      name: 'functions', // 80 KB
      edits: [cutFunction('executor/evaluate.rs', 'evaluate_function')],
    },
    {
      name: 'aggregates, VALUES and the dictionary', // 66 KB
      edits: [
        cutFunction('executor/query/aggregation.rs', 'execute'),
        cutFunction('executor/query/values.rs', 'execute'),
        cutFunction('executor/query/source/dictionary.rs', 'execute'),
      ],
    },
    {
      name: 'LIKE and regular expressions', // 277 KB
      edits: [cutFunction('data/string_ext.rs', 'like'), cutFunction('data/string_ext.rs', 'regex')],
    },
    {
      name: 'reading of points', // 278 KB
      edits: [cutFunction('data/point.rs', 'from_wkt')],
    },
    {
      name: 'reading of intervals', // 208 KB
      edits: [cutFunction('data/interval/string.rs', 'parse')],
    },
  ],

  'sqlparser 0.64': [
    {
      name: 'reading of other statements', // 143 KB
      edits: [
        cutFunction('parser/mod.rs', 'parse_statement'),
        cutFunction('dialect/snowflake.rs', 'parse_statement'),
        cutFunction('dialect/mssql.rs', 'parse_statement'),
      ],
    },
    {
      name: 'printing of other statements', // 37 KB
      edits: [
        {
          file: 'ast/mod.rs',
          find: /impl fmt::Display for Statement \{[^]*?fn fmt\b[^{]*\{/,
          replacement: `$& return ${PRINT_STATEMENT};`,
        },
      ],
    },
    {
      name: 'spans of other statements', // about 12 KB
      edits: [
        {
          file: 'ast/spans.rs',
          find: /impl Spanned for Statement \{\s*fn span\b[^{]*\{/,
          replacement: `$& return ${SPAN_OF_STATEMENT};`,
        },
      ],
    },
    {
      // No logger is ever set, and these lines alone print syntax trees with Debug.
      name: 'logging', // about 18 KB
      edits: ['parser/mod.rs', 'dialect/mod.rs', 'dialect/postgresql.rs'].map((file) => ({
        file,
        find: /use log::debug;/,
        replacement: 'macro_rules! debug { ($($any:tt)*) => {} }',
      })),
    },
    {
      name: 'derived traits of other statements', // 116 KB
      edits: [
        {
          file: 'ast/mod.rs',
          find: /(\/\/\/ A top-level statement.*\n)#\[derive\(Debug, Clone, PartialEq, /,
          replacement: `${STATEMENT_TRAITS}$1#[derive(`,
        },
      ],
    },
  ],
};

/** Makes `code` the first statement of a function. */
function startWith(file: string, name: string, code: string): Edit {
  return { file, find: new RegExp(`fn ${name}\\b[^{;]*\\{`), replacement: `$& ${code}` };
}

/** Puts `code` in place of an enum's derived Clone. */
function ownClone(file: string, name: string, code: string): Edit {
  const find = new RegExp(`#\\[derive\\(Debug, Clone, (.*\\npub enum ${name} )`);
  return { file, find, replacement: `${code}\n#[derive(Debug, $1` };
}

function cutFunction(file: string, name: string): Edit {
  return startWith(file, name, `${PANIC};`);
}

/** Lets a function go on only if its argument is one of these variants. */
function keepVariants(file: string, name: string, argument: string, variants: string[]): Edit {
  const patterns = variants.map((variant) => `${variant} { .. }`).join(' | ');
  return startWith(file, name, `if !matches!(${argument}, ${patterns}) { ${PANIC} }`);
}
