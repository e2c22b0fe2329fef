import { isDeepStrictEqual } from 'node:util';
import type { SchemaObject } from 'ajv';
import { isCollection, isMap, isScalar, isSeq, parseDocument, Scalar } from 'yaml';
import { serversSchema } from './server-entry.ts';
import { SettingError } from './setting-error.ts';
import type { Source } from './source.ts';

/** Leaving these out gives nobody anything. Any other key is taken to restrict, so a new one starts out guarded. */
const ONLY_GIVES = [
  /^(servers|resources|log_level|rate_limits|clients\.private_origins)$/,
  /^(resources\.|servers\.)?(grants\..*|client_rules\.(any_client|ids|hosts))$/,
  /^(resources|servers)\.(machines|client_id|exchange_for|claims)$/,
  /^servers\.(name|scopes|pin|allowed_origins|allowed_hosts|refusal_form|challenge_scopes)$/,
  /^servers\.upstream\.(url|token|command|process|sandbox|readable|writable|pass_roots|max_processes|\w+_seconds)$/,
  /^upstream\.providers(\.(admit\..*|groups|admin_group|enforces_second_factor|id_jag))?$/,
];

/** The keys without which an entry of a list admits more, each with the way to write that on purpose. */
const IN_PLACE_OF: Record<string, string> = {
  'resources.grants': 'a grant with "everyone: true"',
  'resources.client_rules': 'a rule with "any_client: true"',
  'resources.client_rules.scopes': 'every scope',
  grants: 'a grant with "everyone: true"',
  client_rules: 'a rule with "any_client: true"',
  'client_rules.scopes': 'every scope',
  'servers.grants': 'the grants that should apply',
  'servers.client_rules': 'a rule with "any_client: true"',
  'servers.client_rules.scopes': 'every scope',
  'upstream.providers.groups_claim': 'groups_claim: groups',
};

/** Those in which each entry restricts. */
const RESTRICTING_LISTS = ['clients.blocked_hosts', 'clients.pinned'];

/** Any part of a server's rules, arguments or environment may be what restricts it, such as `--read-only`. */
const RESTRICTING_PARTS =
  /^servers\.(tools|resources|prompts|methods|default|upstream\.(command|env|headers))(\.|$)/;

/** Words for people to read, which decide nothing. */
const WORDING = /^(resources|servers)\.(name|scopes\..*)$/;

/** One value of the new file. */
interface Place {
  /** Such as `resources[0].grants`. */
  path: string;
  /** The path without positions, such as `resources.grants`. */
  setting: string;
  schema: SchemaObject;
  before: unknown;
  after: unknown;
  /** Set if the file ends inside this value with nothing to close it, so that more of it may have been cut off. */
  openNode: unknown;
  /** Every value that this setting has in force, in any entry of a list. Finding them for every place would be quadratic. */
  others(): unknown[];
}

/**
 * The start of a settings file is often a valid one, which admits more than the whole. So a running server takes
 * no file that would be looser for what it lacks: that has to be written out. Both files must be valid.
 */
export function refuseIfHalfWritten(inForce: Source, saved: Source, schema: SchemaObject): void {
  const openNode = unlessBracketed(parseDocument(saved.text, { logLevel: 'error' }).contents);
  for (const place of placesOf(inForce, saved, schema, openNode)) {
    refuseDroppedKey(place);
    refuseShortenedList(place);
    refuseUnfinishedEntry(place);
    refuseUnfinishedLine(place, saved.text);
  }
}

/** A save can stall twice. An entry that its first part left out must not come back without what restricted it. */
export function refuseIfLooserThan(earlier: Source, saved: Source, schema: SchemaObject): void {
  for (const place of placesOf(earlier, saved, schema)) refuseDroppedKey(place);
}

function placesOf(
  { content: before }: Source,
  { content: after }: Source,
  schema: SchemaObject,
  openNode?: unknown,
): Iterable<Place> {
  const root = { path: '', setting: '', schema, before, after, openNode, others: () => [before] };
  return placesIn(root);
}

function refuseDroppedKey({ path, setting, schema, before, after }: Place): void {
  if (before === undefined || after !== undefined || isSection(schema)) return;
  if (isDeepStrictEqual(before, schema.default) || ONLY_GIVES.some((keys) => keys.test(setting))) return;
  const explicit =
    IN_PLACE_OF[setting] ?? (schema.default === undefined ? 'another value' : JSON.stringify(schema.default));
  throw cutOff(path, 'is gone', `To drop it on purpose, write ${explicit} in its place, or restart.`);
}

function refuseShortenedList({ path, setting, before = [], after, openNode }: Place): void {
  if (!isCollection(openNode)) return;
  const [earlier, left] = [entriesOf(before), entriesOf(after)];
  const hasLostPart = RESTRICTING_PARTS.test(setting) && left.length < earlier.length;
  if (!hasLostPart && !RESTRICTING_LISTS.includes(setting)) return;
  const lost = earlier.find((entry) => !left.includes(entry));
  if (lost)
    throw cutOff(
      path,
      `ends the file without ${lost}`,
      'To drop that on purpose, write what is left in brackets, or restart.',
    );
}

function refuseUnfinishedEntry({ path, setting, before, after, openNode, others }: Place): void {
  if (!isMap(openNode) || before !== undefined) return;
  for (const key of others().flatMap((entry) => Object.keys(Object(entry)))) {
    const explicit = IN_PLACE_OF[`${setting}.${key}`];
    if (explicit && childOf(after, key) === undefined)
      throw cutOff(
        path,
        `ends the file without the ${key} that others have`,
        `Write ${explicit} there${setting === 'servers' ? ', move it above another entry' : ''}, or restart.`,
      );
  }
}

/** `editors` may be the start of `editors-in-chief`, and 36 of 365. A choice such as `true` has no valid start. */
function refuseUnfinishedLine({ path, setting, schema, before, after, openNode }: Place, text: string): void {
  if (!isScalar(openNode) || openNode.type !== Scalar.PLAIN || text.slice(openNode.range?.[1]).includes('\n'))
    return;
  if (after !== before && !schema.enum && schema.type !== 'boolean' && !WORDING.test(setting))
    throw cutOff(path, 'stops in the middle of a line', 'If it is whole, add a line break after it.');
}

function cutOff(path: string, finding: string, fix: string): SettingError {
  return new SettingError(path, `${finding}, as if the save was cut off. ${fix}`);
}

/** This place and all that are inside it. Of an entry that has left its list, nothing is. */
function* placesIn(place: Place): Generator<Place> {
  yield place;
  const { path, setting, schema, before, after, openNode, others } = place;
  if (Array.isArray(after)) {
    for (const [index, entry] of after.entries()) {
      yield* placesIn({
        path: `${path}[${index}]`,
        setting,
        schema: schema.items ?? {},
        before: earlierFormOf(entry, Array.isArray(before) ? before : []),
        after: entry,
        openNode: openChild(openNode, index),
        others: () => others().flat(),
      });
    }
  } else if (isSection(schema) || typeof after === 'object') {
    const keys = schema.properties && !schema.maxProperties ? schema.properties : after;
    // A server's name is a position, like an index in a list.
    const isByName = schema === serversSchema;
    for (const key of Object.keys(Object(keys))) {
      yield* placesIn({
        path: path ? `${path}.${key}` : key,
        setting: isByName ? setting : [setting, key].filter(Boolean).join('.'),
        schema: schema.properties?.[key] ?? (schema.additionalProperties || {}),
        before: childOf(before, key),
        after: childOf(after, key),
        openNode: openChild(openNode, key),
        others: () =>
          others().flatMap((other) => (isByName ? Object.values(Object(other)) : [childOf(other, key)])),
      });
    }
  }
}

/** A resource is known by its URL, a provider by its id, and a rule by whom it names. */
function earlierFormOf(entry: unknown, entries: unknown[]): unknown {
  const identity = (one: unknown): unknown =>
    typeof one === 'object' ? (childOf(one, 'url') ?? childOf(one, 'id') ?? { ...one, scopes: null }) : one;
  return (
    entries.find((other) => isDeepStrictEqual(other, entry)) ??
    entries.find((other) => isDeepStrictEqual(identity(other), identity(entry)))
  );
}

/** The node under `key`, if it is the last of an open one and has no closing bracket of its own. */
function openChild(node: unknown, key: string | number): unknown {
  const lastPair = isMap(node) ? node.items.at(-1) : undefined;
  if (isSeq(node) && key === node.items.length - 1) return unlessBracketed(node.items.at(-1));
  return lastPair && String(lastPair.key) === key ? unlessBracketed(lastPair.value) : undefined;
}

function unlessBracketed(node: unknown): unknown {
  return isCollection(node) && node.flow ? undefined : node;
}

/** It stands for its keys, whose defaults apply if it is left out. */
function isSection(schema: SchemaObject): boolean {
  return 'properties' in schema && 'default' in schema;
}

function childOf(value: unknown, key: string): unknown {
  return Object.hasOwn(Object(value), key) ? (value as Record<string, unknown>)[key] : undefined;
}

function entriesOf(value: unknown): string[] {
  if (!Array.isArray(value)) return Object.keys(Object(value));
  return value.map((entry) => (typeof entry === 'string' ? entry : JSON.stringify(entry)));
}
