import { createReadStream, createWriteStream, existsSync, statSync } from 'node:fs';
import { mkdir, readFile } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { errorCode, OperatorError } from '@gatehouse/shared';
import Sqlite from 'better-sqlite3';
import type { Connections } from '../../access/connections/connections.ts';
import type { LinkedAccounts } from '../../access/linked-accounts/linked-accounts.ts';
import type { Keys } from '../../access/signing-keys/signing-keys.ts';
import type { AuditLog } from '../../platform/audit/audit-log.ts';
import type { Database } from '../../platform/database/database.ts';
import { databaseFile, type OpenDatabase, openSqlite } from '../../platform/open-database.ts';
import type { Settings } from '../../platform/settings/settings.ts';
import type { HostCredential } from '../../platform/vault/host-credential.ts';
import { MasterKey, masterKeyFile, writeMasterKey } from '../../platform/vault/master-key.ts';
import { isWhole, writeWhole } from './backup.ts';

/** Restores where there is no database yet. The copy is checked and migrated before it takes that place. */
export async function restore(
  settings: Settings,
  resume: (copy: OpenDatabase) => Promise<void>,
  backup: string,
  keyFile?: string,
): Promise<void> {
  async function prepare(draft: string): Promise<void> {
    const given = keyFile && !settings.master_key ? (await readFile(keyFile, 'utf8')).trim() : undefined;
    checkStandsAlone(backup);
    await pipeline(createReadStream(backup), createWriteStream(draft));
    const sample = sampleOfBackup(draft, backup);
    // Tried here, so that a refusal names the key's file.
    if (keyFile && given !== undefined) await new MasterKey(given, keyFile).unseal(sample);
    const opened = await openSqlite({ ...settings, master_key: given ?? settings.master_key }, draft);
    await resume(opened).finally(() => opened.db.close());
    if (given) await keepMasterKey(masterKeyFile(settings), given);
  }

  try {
    if (!settings.database) return await intoDataFolder(settings, prepare);
    const { copyIntoPostgres } = await import('./postgres-copies.ts');
    await copyIntoPostgres(settings.database, prepare);
  } catch (cause) {
    if (!errorCode(cause)) throw cause;
    throw new OperatorError(
      `cannot restore: ${(cause as Error).message}. Check that path and its permissions.`,
      { cause },
    );
  }
}

async function intoDataFolder(settings: Settings, prepare: (draft: string) => Promise<void>): Promise<void> {
  const target = databaseFile(settings);
  const inTheWay = [target, `${target}-wal`].find(existsSync);
  if (inTheWay) {
    throw new OperatorError(
      `${inTheWay} exists. Stop the server and move gatehouse.db and its -wal and -shm files aside first.`,
    );
  }
  await mkdir(settings.data, { recursive: true, mode: 0o700 });
  await writeWhole(target, prepare);
}

/** A database file that was copied from a running server may lack its latest changes, revocations among them. */
function checkStandsAlone(backup: string): void {
  if (!statSync(`${backup}-wal`, { throwIfNoEntry: false })?.size) return;
  throw new OperatorError(
    `${backup} lacks the changes that are in ${backup}-wal. Set "data" to their folder, run "gatehouse backup", and restore that file.`,
  );
}

/** Checks that it is whole, and gives something that its master key opens. */
function sampleOfBackup(draft: string, name: string): string {
  const sqlite = new Sqlite(draft);
  try {
    if (!isWhole(draft)) throw new Error('damaged');
    const sample = sqlite.prepare<[], string>('SELECT sealed FROM secrets').pluck().get();
    if (!sample) throw new Error('empty');
    return sample;
  } catch (cause) {
    throw new OperatorError(
      `${name} is not a whole Gatehouse backup. Use a file made by "gatehouse backup".`,
      { cause },
    );
  } finally {
    sqlite.close();
  }
}

async function keepMasterKey(file: string, secret: string): Promise<void> {
  if (!existsSync(file)) await writeMasterKey(file, secret);
  else if ((await readFile(file, 'utf8')).trim() !== secret) {
    throw new OperatorError(`${file} holds another key. Move it aside first.`);
  }
}

interface Needs {
  db: Database;
  audit: AuditLog;
  keys: Keys;
  hostCredential: HostCredential;
  connections: Connections;
  linkedAccounts: LinkedAccounts;
}

const END_OF_TIME = Number.MAX_SAFE_INTEGER;

/** Allows for what may have happened since the backup, which the copy cannot know. */
export async function resume({
  db,
  audit,
  keys,
  hostCredential,
  connections,
  linkedAccounts,
}: Needs): Promise<void> {
  // Any key may have been withdrawn, or have signed for a connection that the copy lacks and so cannot revoke.
  await keys.withdraw('all');
  await db.write(async (queries) => {
    // It may have been replaced after a leak.
    await hostCredential.replace();
    // Any of these may have been spent or ended.
    for (const table of ['artifacts', 'links', 'sessions', 'approvals', 'tool_allowances'] as const)
      await db.deleteExpired(table, END_OF_TIME);
    // Any connection that could still refresh may have done so, and may have had its tokens recalled.
    const lastUpkeep = await queries.selectFrom('clock').select('read_at').executeTakeFirst();
    await connections.extendAfterRestore(lastUpkeep?.read_at ?? 0);
    await linkedAccounts.renameAfterRestore();
    await audit.record({ type: 'backup.restored' });
  });
}
