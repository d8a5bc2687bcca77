/** A load to review, as wide as we promise to be quick for. */

const TYPES = ['VARCHAR(40)', 'INTEGER', 'NUMERIC(10, 2)', 'DATE', 'VARCHAR(10)'];

/** The dimension has these besides its attributes. */
const OTHER_COLUMNS = 5;

/** A right Type 2 load in PostgreSQL, so that every history is run. */
export function reviewInput(columns = 20): { tables: string; load: string } {
  const attributes = Array.from({ length: columns - OTHER_COLUMNS }, (_, index) => `attribute_${index + 1}`);
  const declared = attributes.map((name, index) => `${name} ${TYPES[index % TYPES.length]}`).join(', ');
  const differs = attributes.map((name) => `d.${name} IS DISTINCT FROM s.${name}`).join(' OR ');

  return {
    tables: `CREATE TABLE stg_item (sku VARCHAR(12) NOT NULL, ${declared});
      CREATE TABLE dim_item (item_key SERIAL PRIMARY KEY, sku VARCHAR(12) NOT NULL, ${declared},
        valid_from DATE NOT NULL, valid_to DATE, is_current BOOLEAN NOT NULL);`,
    load: `UPDATE dim_item AS d SET valid_to = CURRENT_DATE, is_current = FALSE FROM stg_item AS s
      WHERE d.sku = s.sku AND d.is_current AND (${differs});
      INSERT INTO dim_item (sku, ${attributes.join(', ')}, valid_from, is_current)
      SELECT s.*, CURRENT_DATE, TRUE FROM stg_item AS s
      WHERE NOT EXISTS (SELECT 1 FROM dim_item AS d WHERE d.sku = s.sku AND d.is_current);`,
  };
}
