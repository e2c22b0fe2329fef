import { setImmediate as breathe } from 'node:timers/promises';
import { combinedResource, readScope, serverResource } from '@gatehouse/shared';
import Sqlite from 'better-sqlite3';
import { Client } from 'pg';
import { DAY_MS } from '../../packages/auth-server/src/platform/time/durations.ts';

export const COMPANY = {
  servers: 100,
  connectionsPerPerson: 100,
  group: 'team',
  /** Each of these has a tenth of the connections, as has `registeredClient`. */
  client: (n: number | string) => `https://client-${n}.example.com/client.json`,
  registeredClient: 'editor',
  /** The audit log has some events that are older than it keeps. */
  oldEventsAt: 1000,
};

/** The benchmark's own way into a server's database. */
export interface Sql extends AsyncDisposable {
  isPostgres: boolean;
  run(statement: string): Promise<Record<string, unknown>[]>;
}

export async function openSql(fileOrUrl: string): Promise<Sql> {
  if (fileOrUrl.startsWith('postgres')) {
    const client = new Client(fileOrUrl);
    await client.connect();
    await client.query("set work_mem = '500MB'; set maintenance_work_mem = '500MB'");
    const run: Sql['run'] = async (text) => (await client.query(text)).rows;
    return { isPostgres: true, run, [Symbol.asyncDispose]: () => client.end() };
  }
  const sqlite = new Sqlite(fileOrUrl);
  sqlite.pragma('cache_size = -500000');
  async function run(text: string): ReturnType<Sql['run']> {
    await breathe(); // To hear Ctrl-C.
    const statement = sqlite.prepare<[], Record<string, unknown>>(text);
    if (statement.reader) return statement.all();
    statement.run();
    return [];
  }
  return { isPostgres: false, run, [Symbol.asyncDispose]: async () => void sqlite.close() };
}

/**
 * Fills a stopped server's database with copies of its first account, self-registered client and connection. A third
 * of the connections are at the combined address, with three servers each. One in 11 has a live token, and one
 * in 53 has expired. Each has an event in the audit log. A tenth of the people are in the group.
 */
export async function seedCompany(sql: Sql, issuer: string, count: number): Promise<void> {
  const [people, now] = [Math.ceil(count / COMPANY.connectionsPerPerson), Date.now()];
  const text = (make: (part: string) => string, part: string): string => `'${make(`' || (${part}) || '`)}'`;
  const scattered = (n: string): string =>
    `(10000000000 + (${n}) * 2654435761 % 4294967296) || '${'0'.repeat(21)}'`;
  const server = (step: number): string =>
    text((n) => `server-${n}`, `(n / 7 + ${step}) % ${COMPANY.servers}`);
  const scope = (step: number): string => text(readScope, server(step));
  const [person, tenth] = [`n % ${people}`, `(n + n / ${people}) % 10`];

  async function copy(
    table: string,
    copies: number,
    changes: Record<string, string | number>,
    which = 'true',
  ) {
    const [first = {}] = await sql.run(`select * from ${table} where ${which} limit 1`);
    const columns = Object.keys(first);
    await sql.run(`
      with recursive numbers (n) as (select cast(0 as bigint) union all select n + 1 from numbers where n + 1 < ${copies})
      insert into ${table} (${columns}) select ${columns.map((name) => changes[name] ?? name)}
      from numbers cross join (select * from ${table} where ${which} limit 1) as first`);
  }

  // Building an index afterwards is several times quicker than keeping it up to date.
  const large = "('connections', 'consents', 'audit_events')";
  const indexes = await sql.run(
    sql.isPostgres
      ? `select indexname as name, indexdef as sql from pg_indexes where tablename in ${large} and indexname like '%\\_by\\_%'`
      : `select name, sql from sqlite_schema where type = 'index' and tbl_name in ${large} and sql not null`,
  );
  await sql.run(sql.isPostgres ? 'set session_replication_role = replica' : 'pragma foreign_keys = off');
  for (const { name } of indexes) await sql.run(`drop index "${name}"`);

  const name = "'seeded-' || n";
  await copy('accounts', people, { id: scattered('n'), name, name_key: name, admin: 0 });
  await copy('clients', people, { id: "'own-' || n" }, "source = 'dynamic'");
  await sql.run(`insert into group_members (account_id, group_id, by_hand, by_provider)
    select accounts.id, groups.id, 1, 0 from accounts, groups where accounts.name like 'seeded-%0'`);
  await copy('connections', count, {
    id: scattered('n'),
    account_id: scattered(person),
    client_id: `case ${tenth} when 0 then '${COMPANY.registeredClient}' when 9 then 'own-' || (${person})
      else ${text(COMPANY.client, tenth)} end`,
    resource: `case n % 3 when 0 then '${combinedResource(issuer)}'
      else ${text((one) => serverResource(issuer, one), server(0))} end`,
    scope: `case n % 3 when 0 then ${[0, 1, 2].map(scope).join(" || ' ' || ")} else ${scope(0)} end`,
    grantable_scope: 'null',
    created_at: `${now - count - DAY_MS} + n`,
    tokens_expire_at: `case n % 11 when 0 then ${now + DAY_MS} else 1 end`,
    expires_at: `case n % 53 when 0 then 1 else ${now + DAY_MS} end`,
  });
  await sql.run(`insert into consents (account_id, client_id, resource, scope)
    select account_id, client_id, resource, scope from connections where true order by 1, 2, 3 on conflict do nothing`);
  const id = sql.isPostgres ? "nextval('audit_events_id_seq')" : '1000 + row_number() over ()';
  await sql.run(`insert into audit_events (id, at, type, account_id, account_name, client_id, connection_id, resource, details)
    select ${id}, case expires_at when 1 then ${COMPANY.oldEventsAt} else created_at end, 'consent.given', account_id,
      (select name from accounts where accounts.id = account_id), client_id, id, resource, '{"client_name":"Benchmark"}'
    from connections`);

  for (const index of indexes) await sql.run(String(index.sql));
  if (sql.isPostgres) await sql.run('vacuum analyze');
  await sql.run(sql.isPostgres ? 'checkpoint' : 'pragma wal_checkpoint(truncate)');
}
