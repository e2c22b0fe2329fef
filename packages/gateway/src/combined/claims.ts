import { type Logger, Refusal, type Visit } from '@gatehouse/guard';
import { globOfTemplate, matches } from '@gatehouse/settings-file';
import type { Catalogue } from '@gatehouse/shared';
import { INVALID_PARAMS } from '@modelcontextprotocol/server';
import { LRUCache } from 'lru-cache';
import { inTime } from '../bridge/answer.ts';
import type { Message } from '../messages/json-rpc.ts';
import { clientKey } from '../upstream/identity.ts';
import type { CombinedServer } from './combined-server.ts';
import { GATHERED, pageOf } from './gather.ts';

const FRESH_MS = 60_000;
const MOST_PAGES = 100;
/** Of all the URIs and templates that are remembered. */
const MOST_CHARACTERS = 16 * 2 ** 20;

/** What one server last listed for one client. It stands while the server fails. */
interface Claim {
  server: CombinedServer;
  uris: Set<string>;
  globs: string[];
  askedAtMs: number;
  reading?: Promise<true>;
  isLate?: boolean;
}

/** URIs are left as they are, so whose one is shows only in what each server lists for the caller, or links to. */
export class Claims {
  readonly #logger: Logger;
  readonly #claims = new LRUCache<string, Claim>({
    maxSize: MOST_CHARACTERS,
    sizeCalculation: ({ uris, globs }) => [...uris, ...globs].reduce((sum, { length }) => sum + length, 500),
  });

  constructor(logger: Logger) {
    this.#logger = logger;
  }

  /** The one server that claims a URI or a template, if any does. */
  async ownerOf(
    uri: string,
    servers: CombinedServer[],
    visit: Visit,
  ): Promise<CombinedServer | Refusal | undefined> {
    const nowMs = performance.now();
    const candidates = servers.filter((server) => GATHERED['resources/list'].isAt(server));
    const claimants = async (sinceMs: number, waitsForLate: boolean): Promise<CombinedServer[]> => {
      const claims = await Promise.all(
        candidates.map((each) => this.#claimOf(each, visit, sinceMs, waitsForLate)),
      );
      return claims.filter((claim) => covers(claim, uri)).map(({ server }) => server);
    };
    let found = await claimants(nowMs - FRESH_MS, false);
    // It may be new, or have been given up since.
    if (found.length !== 1) found = await claimants(nowMs, false);
    // A link counts for less than a listing, since one server may link to another's resource.
    if (found.length === 0) found = candidates.filter(({ links }) => links.has(uri, visit.token.caller));
    // A server that has been slow is the last hope.
    if (found.length === 0) found = await claimants(nowMs, true);
    if (found.length < 2) return found[0];
    const names = found.map(({ name }) => name).join(', ');
    const message = `Several servers offer that URI: ${names}. Use the address of the one that you mean.`;
    return new Refusal(400, message, { code: INVALID_PARAMS });
  }

  async #claimOf(
    server: CombinedServer,
    visit: Visit,
    sinceMs: number,
    waitsForLate: boolean,
  ): Promise<Claim> {
    const { caller } = visit.token;
    const key = JSON.stringify([server.name, clientKey(caller), caller.connectionId, visit.token.revision]);
    const kept = this.#claims.get(key);
    const claim: Claim =
      kept?.server === server ? kept : { server, uris: new Set<string>(), globs: [], askedAtMs: -Infinity };
    if (claim.askedAtMs < sinceMs && !claim.reading) {
      claim.askedAtMs = performance.now();
      claim.reading = this.#read(key, claim, visit);
      this.#claims.set(key, claim);
    }
    if (claim.reading && (waitsForLate || !claim.isLate)) claim.isLate = !(await inTime(claim.reading));
    return claim;
  }

  async #read(key: string, claim: Claim, visit: Visit): Promise<true> {
    const [uris, templates] = await Promise.all([
      this.#list(claim.server, 'resources/list', 'uri', visit),
      this.#list(claim.server, 'resources/templates/list', 'uriTemplate', visit),
    ]);
    if (uris) claim.uris = new Set(uris);
    if (templates) claim.globs = templates.map(globOfTemplate);
    claim.reading = undefined;
    // The cache measures a value only as it comes in.
    this.#claims.delete(key);
    this.#claims.set(key, claim);
    return true;
  }

  /** Gives nothing if the server fails. */
  async #list(
    server: CombinedServer,
    method: 'resources/list' | 'resources/templates/list',
    field: string,
    visit: Visit,
  ): Promise<string[] | undefined> {
    const { caller } = visit.token;
    const verdict = { operations: [], access: { scheme: 'oauth2', caller } as const };
    const envelope = {
      method: 'POST',
      headers: new Headers(),
      caller,
      visit,
      signal: new AbortController().signal,
    };
    const names: string[] = [];
    let cursor: unknown;
    for (let count = 0; count < MOST_PAGES; count++) {
      const request: Message = { jsonrpc: '2.0', id: 0, method, params: { cursor } };
      const page = await pageOf(server, GATHERED[method], [request, verdict, envelope], this.#logger);
      if (!page) return undefined;
      for (const entry of page.entries) names.push(String(entry[field]));
      cursor = page.nextCursor;
      if (!cursor) break;
    }
    return names;
  }
}

function covers({ server, uris, globs }: Claim, uri: string): boolean {
  if (uris.has(uri) || globs.some((glob) => matches(glob, uri))) return true;
  return isPanelOf(server.offer()?.catalogue, uri);
}

/** A server need not list the page that shows a tool's result, since the tool names it. */
function isPanelOf(catalogue: Catalogue | undefined, uri: string): boolean {
  return (catalogue?.tools ?? []).some(({ _meta }) => {
    const { ui, 'ui/resourceUri': older, 'openai/outputTemplate': chatGpts } = Object(_meta);
    return [ui?.resourceUri, older, chatGpts].includes(uri);
  });
}
