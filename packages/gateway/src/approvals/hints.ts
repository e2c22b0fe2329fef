import type { Approvals, ListedTools, Logger } from '@gatehouse/guard';
import { type Catalogue, isDestructive, parseJson } from '@gatehouse/shared';
import { fromCatalogue } from '../front/offer.ts';
import { causeOf } from '../upstream/failure.ts';
import { withJsonSeen } from '../upstream/responses.ts';
import { type BridgedUpstream, sendingThrough, type Upstream } from '../upstream/upstream.ts';

/** Under `servers`, the hints in force are the catalogue's. Of two tools with one name, the destructive one counts. */
export function toolsIn(inForce: () => Catalogue | undefined): Approvals['toolOf'] {
  const byName = fromCatalogue(inForce, ({ tools }) => Map.groupBy(tools, ({ name }) => name));
  return (name) => {
    const listed = byName()?.get(name);
    return listed?.find(isDestructive) ?? listed?.[0];
  };
}

/** A gateway of its own has no catalogue, and goes by the listings that pass through it. */
export function notingTools(upstream: Upstream, listed: ListedTools): Upstream {
  const note = (json: string): void => listed.note(Object(parseJson(json)).result?.tools);
  return sendingThrough(upstream, async (outgoing) => {
    const response = await upstream.send(outgoing);
    return outgoing.message?.method === 'tools/list' ? withJsonSeen(response, note) : response;
  });
}

/** Clients need not list again when the gateway restarts or a process changes its tools, so it also lists by itself. */
export function readHints(bridge: BridgedUpstream, listed: ListedTools, logger: Logger): void {
  function note(reading: Promise<Catalogue | undefined>): void {
    reading.then(
      (catalogue) => listed.note(catalogue?.tools),
      (error: unknown) =>
        logger.warn({ cause: causeOf(error) }, 'tools not listed, and unknown ones count as destructive'),
    );
  }
  note(bridge.readCatalogue());
  bridge.onStartOrChange((read) => note(read()));
}
