import type { RoundRequest } from '@gatehouse/shared';
import {
  type ActivityBatch,
  type ApprovalRequest,
  type CredentialRequest,
  type HealthReport,
  type Listing,
  MAX_ACTIVITY_BATCH,
  MAX_CATALOGUE_BYTES,
  MAX_CAUSE_LENGTH,
  MAX_PROMPTS_PER_SERVER,
  MAX_ROUND_STATE_LENGTH,
  MAX_SERVER_API_BYTES,
  MAX_SERVERS,
  MAX_TOOLS_PER_SERVER,
  OUTCOMES,
  parseJson,
} from '@gatehouse/shared';
import { Ajv } from 'ajv';
import type { Context } from 'koa';
import { isWithinLimits } from '../../access/catalogues/pinning.ts';
import { readBody } from '../../platform/http/body.ts';
import { Refusal } from '../../platform/http/refusal.ts';

/** Far more than any real schema, and far less than would overflow the stack in a comparison. */
const MAX_DEPTH = 200;

const ajv = new Ajv({ validateSchema: false, removeAdditional: true });
const text = (maxLength: number) => ({ type: 'string', maxLength });
const list = (items: object) => ({ type: 'array', items });
const object = (needed: object, optional: object = {}) => ({
  type: 'object',
  required: Object.keys(needed),
  properties: { ...needed, ...optional },
  additionalProperties: false,
});
const STRING = { type: 'string' };
const COUNT = { type: 'integer', minimum: 0 };
const ITEMS = list({ type: 'object', required: ['name'], properties: { name: STRING } });

const LISTING = object(
  {
    catalogue: object(
      { tools: ITEMS, prompts: ITEMS, capabilities: { type: 'object' } },
      { instructions: STRING, serverInfo: { type: 'object' } },
    ),
  },
  { person: { ...text(255), minLength: 1 } },
);

const RULE = { anyOf: [{ const: 'refuse' }, list(object({ type: STRING }, { scopes: list(STRING) }))] };
const SERVER_HEALTH = object(
  {
    name: STRING,
    processes: COUNT,
    sessions: COUNT,
    rules: list(object({ rule: RULE, tools: list(STRING) })),
  },
  {
    problem: text(MAX_CAUSE_LENGTH),
    lastError: object({ time: { ...COUNT, maximum: 8e15 }, cause: text(MAX_CAUSE_LENGTH) }),
  },
);
const HEALTH_REPORT = object({ host: text(255), servers: { ...list(SERVER_HEALTH), maxItems: MAX_SERVERS } });

const CREDENTIAL_REQUEST = object(
  { resource: STRING, subject_token: STRING },
  { refused: STRING, again: { type: 'boolean' } },
);

// No text or number is refused for its size, which the store mends: one odd call must not cost a whole batch.
const NUMBER = { type: 'number' };
const CALL_TEXTS = ['subject', 'client', 'connection', 'method', 'tool', 'cause', 'approval', 'arguments'];
const CALL = object(
  { time: NUMBER, resource: STRING, outcome: { enum: OUTCOMES }, duration_ms: NUMBER, reference: STRING },
  Object.fromEntries(CALL_TEXTS.map((name) => [name, STRING])),
);
const GAP = object({ resource: STRING, from: NUMBER, until: NUMBER, count: NUMBER });
const ACTIVITY_BATCH = object({
  reporter: { ...text(255), minLength: 1 },
  sequence: { ...COUNT, maximum: Number.MAX_SAFE_INTEGER },
  calls: { ...list(CALL), maxItems: MAX_ACTIVITY_BATCH },
  gaps: { ...list(GAP), maxItems: MAX_ACTIVITY_BATCH },
});

const NAMES = { ...list(text(255)), maxItems: 1000 };
// A term that this version does not know cannot be met, so it is refused, where other unknown fields are dropped.
const strictly = (optional: object) => ({
  ...object({}, optional),
  propertyNames: { enum: Object.keys(optional) },
});
const TERMS = strictly({
  by: { ...strictly({ groups: NAMES, people: NAMES }), minProperties: 1 },
  passkey: { type: 'boolean' },
});
const APPROVAL_REQUEST = object(
  {
    resource: STRING,
    subject_token: STRING,
    // The databases would store NUL, and half a surrogate pair, as something else.
    tool: { ...text(512), pattern: '^[^\\0\\p{Cs}]+$' },
    arguments: STRING,
    terms: { ...list(TERMS), minItems: 1 },
  },
  { wait_seconds: { type: 'number', minimum: 0 } },
);

const ROUND_KEY = { resource: STRING, key: text(200) };
const ROUND = {
  ...strictly({ approval: text(200), state: text(MAX_ROUND_STATE_LENGTH) }),
  required: ['approval'],
};

export const readHealthReport = bodyReader<HealthReport>(HEALTH_REPORT);
export const readActivityBatch = bodyReader<ActivityBatch>(ACTIVITY_BATCH);
export const readCredentialRequest = bodyReader<CredentialRequest>(CREDENTIAL_REQUEST, 64 * 1024);
export const readApprovalRequest = bodyReader<ApprovalRequest>(APPROVAL_REQUEST, 512 * 1024);
export const readRoundToKeep = bodyReader<Required<RoundRequest>>(object({ ...ROUND_KEY, round: ROUND }));
export const readRoundToTake = bodyReader<RoundRequest>(object(ROUND_KEY));

export async function readListing(ctx: Context): Promise<Listing> {
  const listing = await bodyReader<Listing>(LISTING)(ctx);
  if (isWithinLimits(listing.catalogue)) return listing;
  const limits = `${MAX_TOOLS_PER_SERVER} tools, ${MAX_PROMPTS_PER_SERVER} prompts and ${MAX_CATALOGUE_BYTES} bytes`;
  throw new Refusal(413, 'invalid_request', `A catalogue holds at most ${limits}.`);
}

/** The schema is compiled at its first use, and ajv keeps it. */
function bodyReader<Body>(schema: object, maxBytes = MAX_SERVER_API_BYTES): (ctx: Context) => Promise<Body> {
  return async (ctx) => {
    const body = parseJson(await readBody(ctx, 'application/json', maxBytes));
    if (body === undefined) throw new Refusal(400, 'invalid_request', 'The body is not JSON.');
    if (!isShallow(body, MAX_DEPTH))
      throw new Refusal(400, 'invalid_request', `The body is nested more than ${MAX_DEPTH} deep.`);
    if (ajv.validate<Body>(schema, body)) return body;
    throw new Refusal(400, 'invalid_request', `The ${ajv.errorsText(ajv.errors, { dataVar: 'body' })}.`);
  };
}

function isShallow(value: unknown, depth: number): boolean {
  if (typeof value !== 'object' || value === null) return true;
  return depth > 0 && Object.values(value).every((member) => isShallow(member, depth - 1));
}
