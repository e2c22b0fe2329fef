import { EventEmitter } from 'node:events';
import type { RequestListener } from 'node:http';
import { join } from 'node:path';
import { followIssuer, type ListenerOptions, type Logger } from '@gatehouse/guard';
import type { ServerEntry } from '@gatehouse/settings-file';
import {
  CALL_GRACE_MS,
  type Catalogues,
  combinedResource,
  type Fetch,
  hostCredentialFile,
  MAX_SERVERS,
} from '@gatehouse/shared';
import { inTime } from '../bridge/answer.ts';
import { combinedAddress } from '../combined/combined-address.ts';
import { type GuardedEndpoint, guardedListener } from '../relay/listener.ts';
import { storedSessionKey } from '../relay/session-key.ts';
import { Signer } from '../relay/signer.ts';
import { isGiven } from '../sandbox/view.ts';
import { secretFiles, writableFolders } from '../settings/places.ts';
import { type EntrySettings, entrySettings, type Site } from './entry.ts';
import { type HostedServer, hostServer } from './hosted-server.ts';
import { OwnAddress } from './own-address.ts';
import { pathReader } from './paths.ts';
import type { ServerStatus } from './status.ts';
import { takingTurns } from './turns.ts';

export interface ServerHostOptions extends ListenerOptions {
  issuer: string;
  /** The settings file's folder, where an entry's paths start. */
  folder: string;
  /** The whole data folder. The host keeps its things in `servers` there, and no command sees any of it. */
  data: string;
  /** What else no command may see: the settings file, and the authorization server's database, key and secrets. */
  hidden?: string[];
  catalogues: Catalogues;
  logger: Logger;
  /** Reaches the issuer. */
  fetch?: Fetch;
  trustedProxies: readonly string[];
}

export interface ServerHost {
  /** Whether a request's URL is a server's address, the combined one, or the metadata of either. */
  handles(url: string | undefined): boolean;
  listener: RequestListener;
  /** Takes effect at once, and replaces only what changed. It resolves when what was replaced has stopped. */
  apply(entries: Record<string, ServerEntry>): Promise<void>;
  statuses(): ServerStatus[];
  /** False while a token would get 503, and once a shutdown has begun. A server that is down does not count. */
  isReady(): boolean;
  /** Call before draining: it ends the streams that would never end. */
  beginShutdown(): void;
  /** Resolves once every process that it started has ended. */
  close(): Promise<void>;
}

/** These addresses share the sign-in pages' origin, so a browser must never take an answer for a page. */
const NEVER_A_PAGE = new Map([
  ['x-content-type-options', 'nosniff'],
  ['content-security-policy', "default-src 'none'; sandbox"],
]);

/** Runs the entries under `servers`, each at its own address and all at the combined one. */
export function createServerHost(options: ServerHostOptions): ServerHost {
  const { issuer, folder, catalogues, logger, fetch, overrideGlobalObjects } = options;
  const [data, trustedProxies] = [join(options.data, 'servers'), [...options.trustedProxies]];
  const sessionKey = storedSessionKey(data, logger);
  const credential = { file: hostCredentialFile(options.data) };
  const followed = followIssuer({ issuer, credential, fetch, logger });
  const changes = new EventEmitter<{ change: [] }>().setMaxListeners(0);
  const stopHearing = catalogues.onChange(() => changes.emit('change'));
  const readPath = pathReader(issuer);
  const inTurn = takingTurns();
  let loading = catalogues.loaded?.then(() => {
    loading = undefined;
  });

  const addresses = new Map<string, OwnAddress>();
  /** The entries that cannot run, and why. */
  const faults = new Map<string, string>();
  const stopping = new Map<string, Promise<void>>();
  const resource = combinedResource(issuer);
  const combined = combinedAddress(
    { resource, issuer, trustedProxies, credential, fetch },
    { followed, logger, onChange, signer: new Signer(sessionKey, resource) },
  );

  function onChange(listener: () => void): () => void {
    changes.on('change', listener);
    return () => changes.off('change', listener);
  }

  async function apply(entries: Record<string, ServerEntry>): Promise<void> {
    const hidden = [options.data, ...(options.hidden ?? []), ...secretFiles(entries, folder)];
    const common = writableFolders(Object.values(entries), folder);
    const site: Site = { issuer, folder, data, hidden, common, trustedProxies };
    const names = Object.keys(entries);
    faults.clear();
    for (const name of addresses.keys()) if (!names.includes(name)) remove(name);
    for (const [index, [name, entry]] of Object.entries(entries).entries()) {
      try {
        if (index >= MAX_SERVERS) throw new Error(`There may be no more than ${MAX_SERVERS} servers.`);
        run(name, entrySettings(name, entry, site));
      } catch (error) {
        // The old entry does not run on, since the new one may have been meant to shut someone out.
        remove(name);
        faults.set(name, (error as Error).message);
        logger.warn({ server: name, cause: faults.get(name) }, 'server cannot run');
      }
    }
    combined.serve(names.flatMap((name) => addresses.get(name)?.server ?? []));
    changes.emit('change');
    await Promise.all(stopping.values());
  }

  function run(name: string, settings: EntrySettings): void {
    const address = addresses.get(name);
    if (address && takesOver(address.server.settings, settings)) return;
    if (address) stop(address.server);
    const server = hostServer(name, settings, {
      catalogues,
      followed,
      inTurn,
      credential,
      fetch,
      logger,
      replaces: stopping.get(name),
    });
    if (address) address.serve(server);
    else
      addresses.set(
        name,
        new OwnAddress(server, new Signer(sessionKey, server.guard.settings.resource), onChange),
      );
  }

  function remove(name: string): void {
    const address = addresses.get(name);
    if (!address) return;
    addresses.delete(name);
    address.remove();
    stop(address.server);
  }

  function stop(server: HostedServer): void {
    if (!server.retired.aborted) stopping.set(server.name, server.close());
  }

  async function find(url = ''): Promise<GuardedEndpoint | Response> {
    // A client would keep an empty listing.
    if (loading) await inTime(loading);
    if (loading)
      return refusal(503, 'The servers’ catalogues cannot be loaded. Keep the token and try again.');
    const path = readPath(url);
    if (path && path.name === undefined) return combined;
    const name = path?.name ?? '';
    if (faults.has(name)) return refusal(503, 'This server cannot run. Tell whoever runs it.');
    return addresses.get(name) ?? refusal(404, 'There is no server at this address.');
  }

  const listener = guardedListener(({ url }) => find(url), { logger, overrideGlobalObjects });
  return {
    handles: (url = '') => readPath(url) !== undefined,
    listener: (request, response) => listener(request, response.setHeaders(NEVER_A_PAGE)),
    apply,
    statuses: () => [
      ...addresses.values().map(({ server }) => server.status()),
      ...faults.entries().map(([name, problem]) => ({ name, problem, processes: 0, sessions: 0 })),
    ],
    isReady: followed.isReady,
    beginShutdown: () => followed.beginShutdown({ graceMs: CALL_GRACE_MS }),
    async close() {
      stopHearing();
      await Promise.all([followed.close(), apply({})]);
    },
  };
}

/**
 * Whether a running server can go on under new settings. Another entry's secret is no reason to stop it, unless its
 * processes can see that file. Its next process must not.
 */
function takesOver(running: EntrySettings, next: EntrySettings): boolean {
  const [before, after] = [running, next].map(({ upstream }) =>
    'sandbox' in upstream ? upstream.sandbox : undefined,
  );
  if (before && after) {
    const added = after.hidden.filter((path) => !before.hidden.includes(path));
    const { upstream } = running;
    if ('program' in upstream && added.some((path) => isGiven(path, upstream))) return false;
    before.hidden = after.hidden;
    before.common = after.common;
  }
  return JSON.stringify(running) === JSON.stringify(next);
}

function refusal(status: number, message: string): Response {
  const body = { jsonrpc: '2.0', id: null, error: { code: -32000, message } };
  return Response.json(body, { status, headers: { 'cache-control': 'no-store' } });
}
