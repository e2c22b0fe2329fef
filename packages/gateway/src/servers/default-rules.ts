import type { Operation, Rules } from '@gatehouse/guard';
import { matches } from '@gatehouse/settings-file';
import { type Catalogue, isReadOnly, readScope, type SecurityScheme, writeScope } from '@gatehouse/shared';
import { fromCatalogue } from '../front/offer.ts';
import type { Entry } from '../rules/rule-table.ts';
import { type RuleBook, rulesFrom } from '../rules/rules.ts';

const TASK_METHODS = ['tasks/get', 'tasks/list', 'tasks/result', 'tasks/update', 'tasks/cancel'];

function needs(scope: string): SecurityScheme[] {
  return [{ type: 'oauth2', scopes: [scope] }];
}

/** Fills in each kind that the entry says nothing of. A task is held to the rule of what made it, so any token may ask. */
export function withDefaultRules(book: RuleBook, server: string): RuleBook {
  const orRead = (entries: Entry[]): Entry[] =>
    entries.length > 0 ? entries : [['*', needs(readScope(server))]];
  const unruled = TASK_METHODS.filter((method) => !book.methods.some(([key]) => matches(key, method)));
  return {
    ...book,
    resources: orRead(book.resources),
    prompts: orRead(book.prompts),
    methods: [...book.methods, ...unruled.map((method): Entry => [method, [{ type: 'oauth2' }]])],
  };
}

/** A server's rules, under which a tool or prompt outside the catalogue in force does not exist. */
export function pinnedRules(
  server: string,
  { rules: book, followsHints }: { rules: RuleBook; followsHints: boolean },
  inForce: () => Catalogue | undefined,
): Rules {
  const written = rulesFrom(book);
  const [read, write] = [needs(readScope(server)), needs(writeScope(server))];
  const pinned = fromCatalogue(inForce, ({ tools, prompts }) => ({
    tools: Map.groupBy(tools, ({ name }) => name),
    prompts: new Set(prompts.map(({ name }) => name)),
  }));

  return (operation) => {
    const prompt = promptIn(operation);
    if (prompt !== undefined) return pinned()?.prompts.has(prompt) ? written(operation) : undefined;
    if (operation.method !== 'tools/call') return written(operation);
    // A careless server lists a name twice.
    const listed = pinned()?.tools.get(operation.name ?? '');
    if (!listed) return undefined;
    if (!followsHints) return written(operation);
    return listed.every(isReadOnly) ? read : write;
  };
}

function promptIn({ method, name = '' }: Operation): string | undefined {
  if (method === 'prompts/get') return name;
  return method === 'completion/complete' && name.startsWith('prompt:')
    ? name.slice('prompt:'.length)
    : undefined;
}
