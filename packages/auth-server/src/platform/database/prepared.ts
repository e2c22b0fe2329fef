import type { CompiledQuery } from 'kysely';
import type { BuildQuery, Database, Read } from './database.ts';

export interface Prepared<Values, Row> extends Read<Values, Row> {
  build: BuildQuery<Values, Row>;
}

/**
 * A read that is turned into SQL once, for those that every token request makes: building one costs
 * more than running it. `build` is given stand-ins for the values, so it must only pass them on.
 */
export function prepare<Values extends object, Row>(
  db: Database,
  build: BuildQuery<Values, Row>,
): Prepared<Values, Row> {
  const direct = compiledOnce(db, build);
  const shortcut = db.engine.shortcuts?.reads(build);
  const read: Read<Values, Row> = (values) =>
    shortcut && db.isUnbound ? (db.knownRows.of(read, values) ?? shortcut(values)) : direct(values);
  return Object.assign(read, { build });
}

export function compiledOnce<Values extends object, Row>(
  db: Database,
  build: BuildQuery<Values, Row>,
): Read<Values, Row> {
  let compiled: CompiledQuery<Row> | undefined;
  return async (values) => {
    compiled ??= build(db.engine.queries, standInsFor(values)).compile();
    const parameters = compiled.parameters.map((parameter) =>
      typeof parameter === 'symbol' ? values[parameter.description as keyof Values] : parameter,
    );
    return await db.rows(compiled, parameters);
  };
}

function standInsFor<Values extends object>(values: Values): Values {
  return Object.fromEntries(Object.keys(values).map((name) => [name, Symbol(name)])) as Values;
}
