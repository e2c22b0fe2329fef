import {
  type Catalogue,
  type CatalogueItem,
  isReadOnly,
  MAX_CATALOGUE_BYTES,
  MAX_PROMPTS_PER_SERVER,
  MAX_TOOLS_PER_SERVER,
} from '@gatehouse/shared';
import { METHOD_NOT_FOUND } from '@modelcontextprotocol/server';
import { asClientsRead, isFields } from '../messages/json-rpc.ts';
import { mendTool, withoutNulls } from '../messages/tools.ts';
import { unusable } from '../upstream/failure.ts';
import type { Greeting } from './handshake.ts';
import type { Ask } from './multiplexer.ts';

const MOST_PAGES = 1000;
const MOST_ITEMS = { tools: MAX_TOOLS_PER_SERVER, prompts: MAX_PROMPTS_PER_SERVER };

type Kind = keyof typeof MOST_ITEMS;

/** All that an upstream offers, within the limits on a catalogue. Throws an `UpstreamFailure` that says why not. */
export async function catalogueOf(
  ask: Ask,
  { capabilities, instructions, serverInfo }: Greeting,
): Promise<Catalogue> {
  let bytes = Buffer.byteLength(JSON.stringify({ capabilities, instructions, serverInfo }));
  function checkSize(): void {
    if (bytes > MAX_CATALOGUE_BYTES)
      throw unusable(`the upstream's tools, prompts and instructions are over ${MAX_CATALOGUE_BYTES} bytes`);
  }

  async function all(kind: Kind): Promise<CatalogueItem[]> {
    const items = new Map<string, CatalogueItem>();
    for await (const item of listed(ask, kind)) {
      const known = items.get(item.name);
      // Of two with one name, the one that may write decides who can call it.
      if (!known || isReadOnly(known)) items.set(item.name, item);
      if (items.size > MOST_ITEMS[kind])
        throw unusable(`the upstream lists more than ${MOST_ITEMS[kind]} ${kind}`);
      bytes += Buffer.byteLength(JSON.stringify(item));
      checkSize();
    }
    return [...items.values()];
  }

  checkSize();
  // Some servers have tools without saying so.
  const tools = (await all('tools')).map((tool) => mendTool(tool, true));
  const prompts = capabilities.prompts ? (await all('prompts')).map(withoutNulls) : [];
  return asClientsRead({ tools, prompts, instructions, capabilities, serverInfo }) as Catalogue;
}

/** Every entry that has a name, page by page. */
export async function* listed(ask: Ask, kind: Kind): AsyncGenerator<CatalogueItem> {
  const cursors = new Set<unknown>();
  let cursor: unknown;
  do {
    if (cursors.has(cursor) || cursors.size === MOST_PAGES)
      throw unusable(`the upstream's pages of ${kind} do not end`);
    cursors.add(cursor);
    const { result, error, failure } = await ask(`${kind}/list`, { cursor });
    if (failure) throw failure;
    if (error?.code === METHOD_NOT_FOUND && cursor === undefined) return;
    if (!result) throw unusable(`the upstream refused ${kind}/list: ${error?.message.slice(0, 500)}`);
    const entries = result[kind] ?? [];
    if (!Array.isArray(entries)) throw unusable(`the upstream's answer to ${kind}/list holds no list`);
    yield* entries.filter((entry) => isFields(entry) && typeof entry.name === 'string');
    cursor = result.nextCursor;
  } while (cursor);
}
