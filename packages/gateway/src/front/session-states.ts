import { atMost } from '@gatehouse/shared';
import { INVALID_PARAMS, isSpecType } from '@modelcontextprotocol/server';
import { LRUCache } from 'lru-cache';
import { errorFor, type Message, resultFor } from '../messages/json-rpc.ts';
import { isWanted } from '../messages/log-levels.ts';
import { noSession } from '../upstream/failure.ts';
import { withCallsChanged } from '../upstream/responses.ts';
import type { UpstreamResponse } from '../upstream/upstream.ts';

const MOST_REMEMBERED = 10_000;

/** The little that a session's id does not say: that it has ended, or which log messages it wants. */
export class SessionStates {
  readonly #states = new LRUCache<string, { isEnded?: true; logLevel?: unknown }>(atMost(MOST_REMEMBERED));

  assertOpen(session: string | undefined): void {
    if (session && this.#states.get(session)?.isEnded) throw noSession('the session was ended');
  }

  end(session: string): void {
    this.#states.set(session, { isEnded: true });
  }

  /** No server is told: that would start its process, and set the level for all who share it. */
  setLogLevel(request: Message, session: string | undefined): Message {
    const logLevel = request.params?.level;
    if (!isSpecType.LoggingLevel(logLevel)) return errorFor(request, INVALID_PARAMS, 'That is no log level.');
    if (session) this.#states.set(session, { logLevel });
    return resultFor(request, {});
  }

  withWantedLogs(response: UpstreamResponse, session: string | undefined): UpstreamResponse {
    if (!session) return response;
    return withCallsChanged(response, (message) => {
      const logLevel = message.method === 'notifications/message' && this.#states.get(session)?.logLevel;
      return !logLevel || isWanted(message.params?.level, logLevel) ? message : undefined;
    });
  }
}
