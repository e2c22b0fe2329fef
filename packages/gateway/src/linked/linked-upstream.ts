import {
  ExchangeError,
  NeedsPerson,
  ownerKey,
  pageSender,
  waitForPerson,
  withoutPageAnswers,
} from '@gatehouse/guard';
import { atMost, isModern } from '@gatehouse/shared';
import { LRUCache } from 'lru-cache';
import { pageClientOf } from '../bridge/mcp-client.ts';
import { type Call, isRequest, type Message, parseExactly, resultFor } from '../messages/json-rpc.ts';
import type { UpstreamSettings } from '../settings/upstream-settings.ts';
import { CallerAccounts, fetchCredentials } from '../upstream/caller-accounts.ts';
import { AccountFailure, notLinked, UpstreamFailure } from '../upstream/failure.ts';
import { answerIn, responseWith, withJsonChanged } from '../upstream/responses.ts';
import { SecretStriker } from '../upstream/secrets.ts';
import type { Upstream, UpstreamRequest, UpstreamResponse } from '../upstream/upstream.ts';
import { LINK_TOOL, NOW_LISTED } from './link-tool.ts';
import { answerWithoutAccount } from './unlinked-answers.ts';
import { WaitingStreams } from './waiting-streams.ts';

const MOST_PEOPLE = 10_000;

const ONLY_PEOPLE = 'This server acts with each person’s own linked account';

/** Sends each message with its caller's own linked accounts. One that lacks any goes nowhere. */
export class LinkedUpstream implements Upstream {
  readonly remembersBySession = false;
  readonly isShared: boolean;
  readonly #bridge: Upstream;
  readonly #names: Set<string>;
  readonly #whatIsNext: () => Promise<string>;
  readonly #strikers: LRUCache<string, SecretStriker>;
  readonly #waiting = new WaitingStreams();
  readonly #sendToPage = pageSender();

  /**
   * It takes a bridge, because that keeps a session or process for each caller, and can end it. `whatIsNext` answers
   * `LINK_TOOL` for someone whose account works.
   */
  constructor(
    bridge: Upstream,
    { linked, secrets }: UpstreamSettings,
    whatIsNext = async (): Promise<string> => NOW_LISTED,
  ) {
    this.isShared = bridge.isShared;
    this.#bridge = bridge;
    this.#names = new Set(Object.values(linked).map(({ account }) => account));
    this.#strikers = new LRUCache({ ...atMost(MOST_PEOPLE), memoMethod: () => new SecretStriker(secrets) });
    this.#whatIsNext = whatIsNext;
  }

  async send(outgoing: UpstreamRequest): Promise<UpstreamResponse> {
    const { method, message, identity } = outgoing;
    // Ending a session sends nothing that the session did not have already.
    if (method === 'DELETE') return this.#bridge.send(outgoing);
    const accounts = await this.#accountsOf(outgoing);
    if (accounts instanceof AccountFailure) return this.#sendNowhere(outgoing, accounts);
    const own = { ...outgoing, identity: { ...identity, accounts } };
    return message && isRequest(message) ? this.#ask(message, own, accounts) : this.#bridge.send(own);
  }

  close(): Promise<void> {
    return this.#bridge.close();
  }

  /** Asked for every message, since not each of a person's tokens may use what their process already holds. */
  async #accountsOf({
    identity: { caller },
    linkedFor,
    message = { jsonrpc: '2.0' },
    signal,
  }: UpstreamRequest): Promise<CallerAccounts | AccountFailure> {
    if (!caller || !linkedFor)
      return new AccountFailure(
        403,
        `${ONLY_PEOPLE}, but its rules run this as nobody. Tell whoever runs it.`,
        'a noauth rule cannot use a linked account',
      );
    if (caller.kind === 'machine')
      return new AccountFailure(
        403,
        `${ONLY_PEOPLE}, and a machine has none.`,
        'a machine has no linked account',
      );
    try {
      const credentials = await waitForPerson(
        () => fetchCredentials(this.#names, linkedFor),
        message,
        signal,
      );
      this.#waiting.release(caller);
      return new CallerAccounts(credentials, linkedFor, this.#strikers.memo(ownerKey(caller)));
    } catch (error) {
      if (error instanceof NeedsPerson || error instanceof ExchangeError) return notLinked(error);
      throw error;
    }
  }

  #sendNowhere(outgoing: UpstreamRequest, failure: AccountFailure): UpstreamResponse {
    const { message, caller } = outgoing;
    if (message && !isRequest(message)) return { status: 202 };
    if (!message || message.method === 'subscriptions/listen') {
      if (caller && (message || outgoing.session))
        return this.#waiting.open(outgoing, caller, () => this.send(outgoing));
      throw new UpstreamFailure(405, 'Send MCP messages with POST.', 'GET needs a session');
    }
    const answer = this.#answerTo(message, outgoing, failure);
    if (answer) return answer;
    throw failure;
  }

  /** Nothing in an outage, since a client would keep an empty listing. */
  #answerTo(
    request: Call,
    outgoing: UpstreamRequest,
    { status, need, detail }: AccountFailure,
  ): UpstreamResponse | undefined {
    const { headers } = outgoing;
    const answer = status < 500 ? answerWithoutAccount(request, headers) : undefined;
    if (answer || !need) return answer;
    outgoing.record?.end('refused', detail);
    return responseWith(this.#sendToPage(need, request, pageClientOf(outgoing)));
  }

  async #ask(request: Call, outgoing: UpstreamRequest, accounts: CallerAccounts): Promise<UpstreamResponse> {
    let response: UpstreamResponse;
    try {
      response =
        request.method === 'tools/call' && request.params?.name === LINK_TOOL.name
          ? await this.#tryAccount(request, outgoing)
          : await this.#bridge.send({
              ...outgoing,
              message: withoutPageAnswers(request),
              withPageAnswers: request,
            });
    } catch (error) {
      // No session came about, perhaps because the account was refused in the handshake that another call began.
      const failure =
        error instanceof UpstreamFailure && (await refusalIn(accounts.renewal ?? accounts.update()));
      if (failure) return this.#sendNowhere(outgoing, failure);
      throw error;
    }

    const orPage = async (json: string): Promise<string> => {
      const failure =
        accounts.renewal && (parseExactly(json) as Message).error && (await refusalIn(accounts.renewal));
      const instead = failure && this.#answerTo(request, outgoing, failure)?.body;
      return typeof instead === 'string' ? instead : json;
    };
    return withJsonChanged(response, orPage);
  }

  /** Opens a session as the caller, in which a server that has no catalogue is then listed. */
  async #tryAccount(request: Call, outgoing: UpstreamRequest): Promise<UpstreamResponse> {
    const ping: Message = { jsonrpc: '2.0', id: 0, method: 'ping' };
    await answerIn(
      await this.#bridge.send({ ...outgoing, message: ping, headers: new Headers(), session: undefined }),
    );
    const content = [{ type: 'text', text: await this.#whatIsNext() }];
    return responseWith(
      resultFor(request, { ...(isModern(outgoing.headers) && { resultType: 'complete' }), content }),
    );
  }
}

/** The failure of an attempt to get credentials, if it is that the person has to link again. */
async function refusalIn(attempt: Promise<unknown>): Promise<AccountFailure | undefined> {
  try {
    await attempt;
    return undefined;
  } catch (error) {
    return error instanceof AccountFailure && error.need ? error : undefined;
  }
}
