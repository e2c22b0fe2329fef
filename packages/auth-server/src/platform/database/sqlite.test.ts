import { statSync } from 'node:fs';
import { join } from 'node:path';
import { tempFolder } from '@gatehouse/testkit';
import Sqlite from 'better-sqlite3';
import { sql } from 'kysely';
import { expect, onTestFinished, test } from 'vitest';
import { Database } from './database.ts';
import { prepare } from './prepared.ts';
import { SqliteEngine } from './sqlite.ts';
import { giveWay } from './steps.ts';

test('a new file that another process is just making is waited for, and ends up in durable WAL mode', async () => {
  const folder = await tempFolder();
  onTestFinished(folder.remove);
  const file = join(folder.path, 'new.db');
  const other = new Sqlite(file).exec('BEGIN IMMEDIATE');
  setTimeout(() => other.close(), 100);

  const engine = new SqliteEngine(file);
  const modes = sql`select * from pragma_journal_mode, pragma_synchronous`;
  const { rows } = await engine.transact((queries) => modes.execute(queries));
  await engine.queries.destroy();
  expect(rows).toEqual([{ journal_mode: 'wal', synchronous: 2 }]);
});

test('a prepared read sees its own write, and never another caller’s that is then undone', async () => {
  await using folder = await tempFolder();
  const db = new Database(new SqliteEngine(join(folder.path, 'new.db')));
  await db.write((queries) => sql`create table notes (id text)`.execute(queries));
  const notes = prepare(db, (queries) => queries.selectFrom('notes').selectAll());
  const [written, mayEnd] = [Promise.withResolvers(), Promise.withResolvers()];
  const undone = db.write(async (queries) => {
    await queries.insertInto('notes').values({ id: 'draft' }).execute();
    written.resolve(await notes({}));
    await mayEnd.promise;
    throw new Error('undone');
  });

  expect(await written.promise).toEqual([{ id: 'draft' }]);
  const meanwhile = notes({});
  mayEnd.resolve();
  await expect(undone).rejects.toThrow('undone');
  expect(await meanwhile).toEqual([]);
  await db.close();
});

test('between the steps of a long job, all of the log is put into the file', async () => {
  await using folder = await tempFolder();
  const file = join(folder.path, 'new.db');
  const db = new Database(new SqliteEngine(file));
  await db.write((queries) => sql`create table notes as select zeroblob(100000)`.execute(queries));
  expect(statSync(file).size).toBeLessThan(100_000);
  await giveWay(db);
  expect(statSync(file).size).toBeGreaterThan(100_000);
  await db.close();
});
