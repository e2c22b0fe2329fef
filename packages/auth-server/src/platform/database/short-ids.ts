import { OperatorError } from '@gatehouse/shared';
import { sql } from 'kysely';
import type { Queries } from './database.ts';
import { valuesIn } from './searching.ts';
import type { Tables } from './tables.ts';

const MOST_MATCHES = 100;

/** A client by its host, or by the start of a long id. */
export function shortClientId(id: string): string {
  const host = id.startsWith('https://') && URL.parse(id)?.host;
  return host || (id.length > 24 ? `${id.slice(0, 12)}…` : id);
}

export function shortConnectionId(id: string): string {
  return `connection ${id.slice(0, 8)}`;
}

/** The start of the id, if the text is a shortened one. Its label and its ellipsis may have been copied with it. */
export function startOfId(text: string): string | undefined {
  return (/^(?:connection )?([\da-f]{8,})$/.exec(text) ?? /^(.{8,}?)(?:…|\.{3})$/.exec(text))?.[1];
}

/**
 * The ids in an indexed column that the text stands for, whole or shortened. A search for these can read the index
 * in order, where a search for their start would have to sort all that it finds.
 */
export async function wholeIds(
  queries: Queries,
  table: keyof Tables,
  column: string,
  text: string,
): Promise<string[]> {
  const start = startOfId(text) ?? `https://${text}/`;
  const first = sql<{ value: string }>`${valuesIn(table, column, start)} limit ${MOST_MATCHES + 1}`;
  const ids = (await first.execute(queries)).rows
    .map(({ value }) => value)
    .filter((id) => id.startsWith(start));
  if (ids.length > MOST_MATCHES)
    throw new OperatorError(`Too many ids begin with "${start}". Give all of it.`);
  return ids.length === 0 || ids.includes(text) ? [text] : ids;
}
