import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { setTimeout as delay } from 'node:timers/promises';
import { endOfTurn } from '@gatehouse/shared';
import type { Logger } from 'pino';
import { answerOutdated, type FormatWatch } from '../platform/database/format-watch.ts';
import { warnOf } from '../platform/log/warn-of.ts';
import type { Reloader } from './reloader.ts';

const GET_WAITS_MS = 1000;

/** Gives each request to the app that is right for the database as it is now. */
export function createListener(reloader: Reloader, format: FormatWatch, logger: Logger): RequestListener {
  let nextKeyCheck: Promise<void> | undefined;

  function checkKeys(): Promise<void> {
    return reloader.followKeys().catch(warnOf(logger, 'could not check the keys'));
  }

  /** Requests that arrive together share one check, and so go on in step, which costs each far less. */
  function checkKeysTogether(): Promise<void> {
    nextKeyCheck ??= endOfTurn().then(() => {
      nextKeyCheck = undefined;
      return checkKeys();
    });
    return nextKeyCheck;
  }

  /** Only a POST signs, so the metadata and the keys are served although the database hangs. */
  async function checkDatabase({ method, url }: IncomingMessage, keys: typeof checkKeys): Promise<void> {
    const look =
      format.isDue && format.look().catch(warnOf(logger, 'could not check the format of the database'));
    if (method !== 'POST' && url?.endsWith('/healthz')) return;
    const check = look ? Promise.all([look, keys()]) : keys();
    await (method === 'GET' ? Promise.race([check, delay(GET_WAITS_MS, null, { ref: false })]) : check);
  }

  async function serve(
    request: IncomingMessage,
    response: ServerResponse,
    keys: typeof checkKeys,
  ): Promise<void> {
    if (!format.isOutdated) await checkDatabase(request, keys);
    if (format.isOutdated) return answerOutdated(response);
    const { listener, settings } = reloader.current;
    await listener(request, response);
    // A request that outlived its settings may have been given a token or a session that the new ones forbid.
    const mayHaveIssued = response.statusCode === (request.method === 'POST' ? 200 : 303);
    if (mayHaveIssued && settings !== reloader.current.settings) reloader.lookAgain();
  }

  return async (request, response) => {
    const { readAhead, layers } = reloader.current;
    const answers = readAhead && (await readAhead(request));
    if (!answers) return serve(request, response, checkKeysTogether);
    // The keys were read with the rest, too early to vouch for any other request.
    return layers.db.knownRows.during(answers, () => serve(request, response, checkKeys));
  };
}
