import type { Operation, Rules } from '@gatehouse/guard';
import { foldName } from '@gatehouse/shared';
import { type Lookup, nameLookup, uriLookups } from './lookups.ts';
import { REFUSE, type Rule } from './rule.ts';
import type { Entry } from './rule-table.ts';

export const KINDS = ['tools', 'resources', 'prompts', 'methods'] as const;

export type RuleBook = Record<(typeof KINDS)[number], Entry[]> & { default: Rule };

const LONGEST_NAME = 8192;

/** Another method of these families could reach what their rules hide, so only its own name opens it. */
export const RULED_FAMILIES = /^(?:tools|resources|prompts|completion|subscriptions)\b/;

/** Turns the file's rules into the guard's. */
export function rulesFrom(book: RuleBook): Rules {
  const tool = nameLookup(book.tools, book.default);
  const prompt = nameLookup(book.prompts, book.default);
  const other = methodLookup(book.methods, book.default);
  const { resource, completion } = uriLookups(book.resources, book.default);

  function ruleFor({ method, name = '' }: Operation): Rule {
    if (name.length > LONGEST_NAME || method.length > LONGEST_NAME) return REFUSE;
    switch (method) {
      case 'tools/call':
        return tool(name);
      case 'prompts/get':
        return prompt(name);
      case 'resources/read':
      case 'resources/subscribe':
      case 'resources/unsubscribe':
        return resource(name);
      case 'completion/complete':
        if (name.startsWith('prompt:')) return prompt(name.slice('prompt:'.length));
        return name.startsWith('resource:') ? completion(name.slice('resource:'.length)) : REFUSE;
      default:
        return other(method);
    }
  }

  return (operation) => {
    const rule = ruleFor(operation);
    return rule === REFUSE ? undefined : rule;
  };
}

function methodLookup(entries: Entry[], fallback: Rule): Lookup {
  const lookUp = nameLookup(entries, fallback);
  const isNamed = (method: string): boolean => entries.some(([key]) => key === method);
  return (method) => (RULED_FAMILIES.test(foldName(method)) && !isNamed(method) ? REFUSE : lookUp(method));
}
