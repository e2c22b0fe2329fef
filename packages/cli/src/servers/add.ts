import { isAbsolute, join, relative } from 'node:path';
import { loadSettings, type Settings } from '@gatehouse/auth-server/commands';
import { addServerEntry, nameIsTaken } from '@gatehouse/auth-server/server-entries';
import { loadServersFile, type ProcessFlags, tryUpstream, Unauthorized } from '@gatehouse/gateway';
import type { Logger } from '@gatehouse/guard';
import { SettingError } from '@gatehouse/settings-file';
import { MAX_SERVERS, OperatorError, SERVER_NAME, secretPartsOf, serverResource } from '@gatehouse/shared';
import { asksForAuthorization, bareAddressOf } from './asks-for-authorization.ts';
import { belongingsOf } from './belongings.ts';
import type { Draft } from './draft.ts';
import { notesOnLostDefault } from './lost-default.ts';
import { retire } from './retire.ts';
import { revealed } from './secret-or-plain.ts';
import { mapSecrets, type Upstream, upstreamOf } from './upstream.ts';

/** A server that has been started, and has listed its tools or asked for MCP authorization. */
export interface Tried {
  upstream: Upstream;
  /** Unknown for a server at which each person links their own account. */
  tools?: number;
  /** The address of such a server. */
  linksTo?: string;
  notes: string[];
}

export interface Added {
  name: string;
  url: string;
  tools?: number;
  /** The entry of `linked_accounts` that it uses. */
  linkedAccount?: string;
  notes: string[];
}

export function requireRoomFor(file: string, name: string): void {
  if (!SERVER_NAME.test(name))
    throw new OperatorError(
      `${JSON.stringify(name)} is no name for a server. Use at most 20 lower-case letters, digits and hyphens.`,
    );
  const names = Object.keys(loadServersFile(file).entries);
  if (names.includes(name)) throw nameIsTaken(name);
  if (names.length >= MAX_SERVERS)
    throw new OperatorError(`there may be no more than ${MAX_SERVERS} servers. Remove one first.`);
}

/** Runs a server as its entry would. Nothing stays but a package that was fetched. */
export async function tryServer(
  file: string,
  draft: Draft,
  flags: ProcessFlags,
  options: { logger?: Logger; signal: AbortSignal },
): Promise<Tried> {
  if (options.signal.aborted) throw new OperatorError('the trial was interrupted.');
  const { folder, data, hidden } = loadServersFile(file);
  const places = { folder, cache: join(data, 'servers', 'cache'), hidden };
  const secrets = secretsIn(draft);
  const struck = (text: string): string =>
    secrets.reduce((rest, one) => rest.replaceAll(one, '[secret]'), text);
  try {
    const { upstream, notes } = await upstreamOf(draft, flags, places);
    const outcome = await tryUpstream(mapSecrets(upstream, revealed), { ...options, places, secrets }).catch(
      (error: unknown) => (error instanceof Unauthorized ? error : Promise.reject(error)),
    );
    const address = bareAddressOf(draft);
    if (address && (await asksForAuthorization(address, outcome, options.signal)))
      return { upstream, linksTo: address, notes };
    if (outcome instanceof Unauthorized) throw outcome;
    return { upstream, tools: outcome.tools.length, notes: notes.map(struck) };
  } catch (error) {
    if (error instanceof OperatorError || error instanceof SettingError)
      throw new OperatorError(struck(error.message));
    throw error;
  }
}

function secretsIn(draft: Draft): string[] {
  const secrets: string[] = [];
  mapSecrets(draft, ({ secret }) =>
    secrets.push(secret, ...secretPartsOf(secret), secret.replace(/^(?:Bearer|Basic|Token) +/i, '')),
  );
  return secrets;
}

/** Writes the secrets and then the entry, or neither. `title` is its name for people. */
export async function saveServer(
  file: string,
  settings: Settings,
  name: string,
  tried: Tried,
  title?: string,
): Promise<Added> {
  requireRoomFor(file, name);
  const { folder } = loadServersFile(file);
  // An import may have added others since `settings` were read.
  const before = loadSettings(file);
  const belongings = belongingsOf(settings.data, name);
  const secrets = new Map<string, string>();
  const upstream = mapSecrets(tried.upstream, ({ secret }, label) => {
    const path = join(belongings.secrets, label);
    secrets.set(path, secret);
    return { file: asWritten(path, folder) };
  });

  const notes = [...tried.notes];
  await using undo = new AsyncDisposableStack();
  const entry = { ...(title && { name: title }), upstream };
  async function prepare(newAccounts: string[]): Promise<void> {
    // An earlier server of this name may have been taken out by hand.
    const retiredTo = await retire(settings, name, newAccounts);
    if (retiredTo) notes.push(`What an earlier server of this name left is now in ${retiredTo}.`);
    undo.defer(() => belongings.discardSecrets());
    await belongings.writeSecrets(secrets);
  }
  const linkedAccount = await addServerEntry(file, name, entry, prepare, tried.linksTo);
  undo.move();
  if (secrets.size > 0)
    notes.push(`Its secrets are in ${belongings.secrets}, which only this user can read.`);
  if (linkedAccount) notes.push(...whatFollowsLinking(name));
  notes.push(...notesOnLostDefault(before, file));
  return { name, url: serverResource(settings.issuer, name), tools: tried.tools, linkedAccount, notes };
}

function whatFollowsLinking(name: string): string[] {
  return [
    'It asks people to sign in, so each will link their own account there, when their client first connects or calls it.',
    `The first to do so brings its tools in. Nobody gets them until you accept them: gatehouse server review ${name}`,
  ];
}

/** A folder that holds both the settings and the data can then be moved. */
function asWritten(path: string, folder: string): string {
  const inside = relative(folder, path);
  return inside.startsWith('..') || isAbsolute(inside) ? path : `./${inside}`;
}
