import {
  clientAddress,
  endOfTurn,
  networkOf,
  pathWithoutTrailingSlash,
  rememberLast,
} from '@gatehouse/shared';
import { overheard } from '../activity/overhear.ts';
import type { Reporter } from '../activity/reporter.ts';
import { type ActivityParts, RequestActivity } from '../activity/request-activity.ts';
import { addressReader, type ResourceAddress } from '../http/address.ts';
import type { BytesInFlight } from '../http/bytes-in-flight.ts';
import { checkMethod, pathCheck } from '../http/endpoint.ts';
import { hostCheck } from '../http/hosts.ts';
import { metadataPaths, serveMetadata } from '../http/metadata.ts';
import { originCheck, readableFrom } from '../http/origins.ts';
import { callerRateKey } from '../http/rate-limit.ts';
import type { OpenStreams } from '../http/streams.ts';
import { DecisionLog } from '../log/decision-log.ts';
import { checkMirrorHeaders } from '../messages/mirror-headers.ts';
import { type Body, readBody } from '../messages/read-body.ts';
import type { MakeRoom } from '../messages/read-bytes.ts';
import { type Presented, withPersonalTokens } from '../personal-tokens/personal-tokens.ts';
import type { Authorizer } from '../policy/authorizer.ts';
import { Refusal } from '../policy/refusal.ts';
import { reworded } from '../refusals/denials.ts';
import { type RequestContext, refuser } from '../refusals/respond.ts';
import { DEFAULT_MAX_BODY_BYTES, type Settings } from '../settings/options.ts';
import type { Authentication, TokenFault } from '../tokens/authenticate.ts';
import { type Credentials, credentialsIn } from '../tokens/credentials.ts';
import type { VerifiedToken } from '../tokens/verify.ts';
import type { Next, Peer } from './admitted.ts';
import { askForToken, authorize, routed } from './authorize.ts';
import type { Router, ServerParts, Visit } from './visitors.ts';

interface Parts extends ServerParts, Pick<ActivityParts, 'settingsOf'> {
  authorizer: Authorizer;
  streams: OpenStreams;
  bytesInFlight: BytesInFlight;
  route?: Router;
  reporter?: Reporter;
  tellsOutcomes?: boolean;
}

/** A request whose body has been read. */
interface Received {
  request: Request;
  address: ResourceAddress;
  context: RequestContext;
  credentials?: Credentials;
  rateKey: string;
  body: Body | Refusal;
  /** It is being judged a second time. */
  isRepeat?: boolean;
}

/** A call through the guard, from start to end. Each step goes on, or gives the `Refusal` that ends it. */
export function requestHandler(
  settings: Settings,
  {
    authorizer,
    tokens,
    streams,
    bytesInFlight,
    checkRate,
    exchange,
    linked,
    approvalApiFor,
    route,
    reporter,
    settingsOf,
    tellsOutcomes,
  }: Parts,
): (request: Request, next: Next, peer?: Peer) => Promise<Response> {
  const addressIn = addressReader(settings);
  const readUrl = rememberLast((text) => {
    const url = new URL(text);
    return { host: url.host, path: pathWithoutTrailingSlash(url), address: addressIn(url) };
  });
  const senderOf = clientAddress(settings.trustedProxies);
  const wellKnownPaths = metadataPaths(settings);
  const checkHost = hostCheck(settings);
  const checkOrigin = originCheck(settings);
  const checkPath = pathCheck(settings);
  const authenticate = withPersonalTokens(settings, tokens);
  const log = new DecisionLog(settings);
  const refuse = refuser(settings, log);
  const anonymousMaxBytes = Math.min(settings.maxBodyBytes, DEFAULT_MAX_BODY_BYTES);

  async function handle(request: Request, next: Next, peer: Peer = {}): Promise<Response> {
    // 1. Metadata is for anyone.
    const { host, path, address } = readUrl(request.url);
    if (wellKnownPaths.includes(path)) return serveMetadata(settings, request, address);

    // 2. The request must be meant for this endpoint, and come from a page that may call it.
    const { headers } = request;
    const network = networkOf(senderOf(peer.address, headers.get('x-forwarded-for')));
    const activity = reporter?.isWanted ? new RequestActivity({ reporter, settings, settingsOf }) : undefined;
    const context: RequestContext = { headers, sender: { network }, activity };
    const origin = headers.get('origin');
    const foreign = checkHost(headers.get('host') ?? host) ?? checkOrigin(origin);
    if (foreign) return refuse(foreign, context);

    try {
      const outcome =
        checkPath(path) ?? checkMethod(request) ?? (await admit(request, address, context, next));
      const response = outcome instanceof Refusal ? refuse(outcome, context) : outcome;
      return origin === null ? response : readableFrom(origin, response);
    } catch (error) {
      activity?.ended();
      throw error;
    }
  }

  async function admit(
    request: Request,
    address: ResourceAddress,
    context: RequestContext,
    next: Next,
  ): Promise<Response | Refusal> {
    // Requests that arrive together go on together, which costs each far less.
    await endOfTurn();

    // 3. Whose token is it? A bad one is refused in step 5, when the body has shown which scopes to ask for.
    const { headers, sender } = context;
    const credentials = credentialsIn(headers);
    const presented = await authenticate(credentials, request, sender.network);
    removeCredentials(headers);
    context.scheme = credentials?.scheme;
    sender.caller = presented.token?.caller ?? presented.fault?.formerCaller;
    const rateKey = rateKeyOf(presented, sender.network);
    const tooMany = checkRate(rateKey, 1);
    if (tooMany) return tooMany;

    // 4. What does it ask for?
    const maxBytes = presented.token ? settings.maxBodyBytes : anonymousMaxBytes;
    const serve = async (makeRoom: MakeRoom): Promise<Response | Refusal> => {
      const body = await readBody(request, maxBytes, makeRoom);
      return judge({ request, address, context, credentials, rateKey, body }, presented, next);
    };
    // A bad token is refused with or without its body, so strangers cannot hold up the 401 that prompts a refresh.
    return bytesInFlight.during(presented.token ? rateKey : 'strangers', serve, !presented.fault);
  }

  async function judge(received: Received, presented: Presented, next: Next): Promise<Response | Refusal> {
    const { request, address, context, credentials, rateKey, body, isRepeat } = received;
    const { headers, sender, activity } = context;
    const messages = body instanceof Refusal ? [] : body.messages;
    const operations = messages.flatMap((message) => message.operations);
    if (!(body instanceof Refusal || Array.isArray(body.parsed))) context.message = messages[0];
    if (!(body instanceof Refusal)) activity?.asks(messages, body.parsed);

    // 5. Is the token still good, or none needed? A sender can hold its body back for minutes.
    const { token, fault } = presented.token ? tokens.recheck(presented.token) : presented;
    context.token = token;
    const recipient = { settings, address, caller: token?.caller };
    // A personal token's JWT may have lapsed meanwhile, and its holder cannot get the next one.
    const wantToken = async (why?: TokenFault): Promise<Response | Refusal> =>
      presented.jwt && !isRepeat
        ? judge(
            { ...received, isRepeat: true },
            await authenticate(credentials, request, sender.network),
            next,
          )
        : askForToken(authorizer, operations, recipient, why);
    if (!token && (fault || needsToken(address, body, headers))) return wantToken(fault);
    if (body instanceof Refusal) return body;

    // 6. May the caller send each message, to the server that it is for?
    const refusal =
      checkRate(rateKey, Math.max(0, messages.length - 1)) ?? checkMirrorHeaders(headers, messages);
    if (refusal) return refusal;
    const subjectToken = presented.jwt ?? credentials?.token ?? '';
    const visit = route && token && visitOf(request, body, token, subjectToken);
    const asked = route && visit ? await routed(body, route, visit) : messages;
    if (asked instanceof Refusal) return asked;
    activity?.asks(asked, body.parsed);
    // Finding a server can take seconds.
    const late = visit && tokens.recheck(visit.token).fault;
    if (late) return wantToken(late);
    const verdicts = authorize(authorizer, asked, recipient);
    if (verdicts instanceof Refusal) return verdicts;
    log.allowed(sender, verdicts);
    activity?.admitted(verdicts, token?.caller);

    // 7. The server answers. A stream ends when its token does.
    const response = await next(request, {
      parsedBody: body.parsed,
      bodyText: body.text,
      caller: token?.caller,
      messages: verdicts,
      operations,
      tokenFor: token && exchange?.(subjectToken, token),
      linkedFor: token && linked?.(subjectToken, token),
      approvalApi: token && approvalApiFor?.(subjectToken, token),
      whenCutOff: token && ((stop) => streams.whenCutOff(token, stop)),
      visit,
    });
    if (response instanceof Refusal) return reworded(recipient, response);
    return activity && !tellsOutcomes && verdicts.some(({ record }) => record)
      ? streams.watch(overheard(response, verdicts, activity.ended), messages, token)
      : streams.watch(response, messages, token, activity?.ended);
  }

  function needsToken(address: ResourceAddress, body: Body | Refusal, headers: Headers): boolean {
    if (settings.requireSignIn || address.isLogin) return true;
    // A limit raised above the default holds only with a token, so such a body is a reason to sign in.
    const leastBytes = Math.max(anonymousMaxBytes + 1, Number(headers.get('content-length')));
    return body instanceof Refusal && body.status === 413 && leastBytes <= settings.maxBodyBytes;
  }

  return handle;
}

function visitOf({ headers, url }: Request, body: Body, token: VerifiedToken, tokenText: string): Visit {
  return {
    token,
    host: headers.get('host') ?? new URL(url).host,
    origin: headers.get('origin'),
    bodyBytes: body.byteLength,
    withToken: (make) => make(tokenText, token),
  };
}

/** Before the body is read, which can make the Node adapter keep a copy of the headers. */
function removeCredentials(headers: Headers): void {
  headers.delete('authorization');
  headers.delete('dpop');
}

/** Strangers at a person's address must use up neither that person's calls nor the 401 that prompts a refresh. */
function rateKeyOf({ token, fault }: Authentication, network: string): string {
  if (token) return callerRateKey(token.caller);
  // By connection, so that a client that was cut off cannot use up the 401 of the person's other clients.
  const former = fault?.formerCaller;
  return former ? `former ${former.connectionId ?? former.subject}` : `network ${network}`;
}
