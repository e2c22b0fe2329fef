import { type Settings, withOperations } from '@gatehouse/auth-server/commands';
import { removeServerEntry } from '@gatehouse/auth-server/server-entries';
import { loadServersFile, untilStopped } from '@gatehouse/gateway';
import { OperatorError, SERVER_NAME } from '@gatehouse/shared';
import { belongingsOf } from './belongings.ts';

const STOP_PATIENCE_MS = 30_000;

export interface Removal {
  name: string;
  /** Those that the top-level rules no longer name. */
  scopes: string[];
  /** The entries of `linked_accounts` that went with it. */
  linkedAccounts: string[];
  /** Where its homes and secrets are now. */
  retiredTo?: string;
}

/** Each step can be repeated, so a removal that was cut short is finished by the next. */
export async function removeServer(file: string, settings: Settings, name: string): Promise<Removal> {
  const isListed = Object.hasOwn(loadServersFile(file).entries, name);
  if (!SERVER_NAME.test(name) || !(isListed || (await hasLeftAnything(settings, name))))
    throw new OperatorError(`there is no server named ${JSON.stringify(name)}. See gatehouse server list.`);
  const removed = await removeServerEntry(file, name);
  return { name, ...removed, retiredTo: await retire(settings, name, removed.linkedAccounts) };
}

async function hasLeftAnything(settings: Settings, name: string): Promise<boolean> {
  if (belongingsOf(settings.data, name).exist()) return true;
  return withOperations(settings, ({ serverChanges }) => serverChanges.isOnRecord(name));
}

/** Leaves nothing under a name, or names of linked accounts, that the settings do not have. Gives the place of what was moved aside. */
export async function retire(
  settings: Settings,
  name: string,
  linkedAccounts: string[],
): Promise<string | undefined> {
  const hasStopped = await untilStopped(settings.data, name, STOP_PATIENCE_MS);
  await withOperations(settings, ({ serverChanges }) => serverChanges.retire(name, linkedAccounts));
  if (hasStopped) return belongingsOf(settings.data, name).retire();
  throw new OperatorError(
    `${name} is not in the settings, but still runs, so its homes stay where they are. See in the log why the settings were not taken up, and run this again.`,
  );
}
