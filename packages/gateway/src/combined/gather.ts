import { type AdmittedMessage, type Logger, Refusal } from '@gatehouse/guard';
import { isModern, parseJson } from '@gatehouse/shared';
import { INVALID_PARAMS, isSpecType, METHOD_NOT_FOUND } from '@modelcontextprotocol/server';
import { inTime } from '../bridge/answer.ts';
import { UNCACHED } from '../front/handshake.ts';
import {
  asClientsRead,
  errorFor,
  type Fields,
  isFields,
  type Message,
  resultFor,
  withParams,
} from '../messages/json-rpc.ts';
import type { Envelope } from '../relay/endpoint.ts';
import { causeOf } from '../upstream/failure.ts';
import { answerIn, responseWith } from '../upstream/responses.ts';
import type { UpstreamResponse } from '../upstream/upstream.ts';
import type { CombinedServer } from './combined-server.ts';

/** A listing that no catalogue holds, so that each server must be asked. */
export interface Gathered {
  field: string;
  isAt(server: CombinedServer): boolean;
  /** A client refuses a whole listing for one entry that it cannot read. */
  isReadable(entry: unknown): boolean;
}

function offers(capability: string): Gathered['isAt'] {
  return (server) => Boolean(server.offer()?.catalogue.capabilities[capability]);
}

export const GATHERED = {
  'resources/list': { field: 'resources', isAt: offers('resources'), isReadable: isSpecType.Resource },
  'resources/templates/list': {
    field: 'resourceTemplates',
    isAt: offers('resources'),
    isReadable: isSpecType.ResourceTemplate,
  },
  'tasks/list': { field: 'tasks', isAt: offers('tasks'), isReadable: isFields },
} satisfies Record<string, Gathered>;

/** Where a result names the servers that it lacks. */
const MISSING_META_KEY = 'gatehouse/unavailable';

type Asked = [request: Message, verdict: AdmittedMessage, envelope: Envelope];

/** One page from each server. Its cursor holds those of the servers that have more. */
export async function gather(
  servers: CombinedServer[],
  listing: Gathered,
  [request, verdict, envelope]: Asked,
  logger: Logger,
): Promise<UpstreamResponse> {
  const given = request.params?.cursor;
  const cursors = given ? cursorsIn(given) : new Map(servers.map(({ name }) => [name, undefined]));
  if (!cursors) return responseWith(errorFor(request, INVALID_PARAMS, 'There is no such page.'));

  const asked = servers.filter((server) => listing.isAt(server) && cursors.has(server.name));
  const pages = await Promise.all(
    asked.map(async (server) => {
      const own = withParams(request, { cursor: cursors.get(server.name) });
      const isOver = envelope.visit && server.visitors.count(envelope.visit);
      const page = isOver
        ? undefined
        : await inTime(pageOf(server, listing, [own, verdict, envelope], logger));
      return { name: server.name, ...page };
    }),
  );
  const next = pages.filter(({ nextCursor }) => nextCursor).map(({ name, nextCursor }) => [name, nextCursor]);
  const missing = pages.filter(({ entries }) => !entries).map(({ name }) => name);
  return responseWith(
    resultFor(request, {
      ...(isModern(envelope.headers) && UNCACHED),
      [listing.field]: pages.flatMap(({ entries = [] }) => entries),
      ...(next.length > 0 && {
        nextCursor: Buffer.from(JSON.stringify(Object.fromEntries(next))).toString('base64url'),
      }),
      ...(missing.length > 0 && { _meta: { [MISSING_META_KEY]: missing } }),
    }),
  );
}

/** Gives nothing if the server fails. One that lacks the method has nothing to list. */
export async function pageOf(
  { relay }: CombinedServer,
  { field, isReadable }: Gathered,
  asked: Asked,
  logger: Logger,
): Promise<{ entries: Fields[]; nextCursor?: unknown } | undefined> {
  try {
    const deliver = relay.prepare(...asked);
    const answer = deliver instanceof Refusal ? undefined : await answerIn(await deliver());
    if (answer?.error?.code === METHOD_NOT_FOUND) return { entries: [] };
    const { [field]: entries, nextCursor } = answer?.result ?? {};
    return Array.isArray(entries)
      ? { entries: entries.filter((entry) => isReadable(asClientsRead(entry))), nextCursor }
      : undefined;
  } catch (error) {
    logger.warn({ cause: causeOf(error) }, 'upstream failed');
    return undefined;
  }
}

function cursorsIn(cursor: unknown): Map<string, unknown> | undefined {
  const cursors = parseJson(Buffer.from(String(cursor), 'base64url').toString());
  return cursors === undefined || cursors === null ? undefined : new Map(Object.entries(cursors));
}
