import { needsNoRule } from '@gatehouse/guard';
import { isGlob, SettingError } from '@gatehouse/settings-file';
import { parseSecuritySchemes, type SecurityScheme, scopeAlternatives } from '@gatehouse/shared';
import { REFUSE, type Rule } from '../rules/rule.ts';
import { KINDS, RULED_FAMILIES, type RuleBook } from '../rules/rules.ts';
import type { ServerSection } from './schema.ts';

const ANY_TOKEN: SecurityScheme[] = [{ type: 'oauth2' }];

const KNOWN_TYPES = ['oauth2', 'noauth'];
/** Any other type is listed and lets nobody in, which nobody means by `OAuth2` or `no_auth`. */
const LIKE_A_KNOWN_TYPE = /^(?:oauth|no.?auth)/i;

const OWN_RULES =
  /^(?:tools\/call|prompts\/get|completion\/complete|resources\/(?:read|subscribe|unsubscribe))$/;

export function ruleBook(sections: Pick<ServerSection, keyof RuleBook>): RuleBook {
  const fallback =
    sections.default === undefined ? REFUSE : parseRule('default', sections.default, ANY_TOKEN);
  // SEP-1488: an empty list stands for the server's default.
  const inherited = fallback === REFUSE ? ANY_TOKEN : fallback;
  const rulesOf = (kind: (typeof KINDS)[number]): [string, Rule][] =>
    Object.entries(sections[kind]).map(([key, rule]) => [key, parseRule(`${kind}.${key}`, rule, inherited)]);

  const template = Object.keys(sections.resources).find((key) => /[{}]/.test(key));
  if (template)
    throw new SettingError(`resources.${template}`, 'is a template. Write * for each part in braces.');
  const own = Object.keys(sections.methods).find((key) =>
    (isGlob(key) ? RULED_FAMILIES : OWN_RULES).test(key),
  );
  if (own)
    throw new SettingError(`methods.${own}`, 'follows tools, resources or prompts. Put its rule there.');
  const open = Object.keys(sections.methods).find(needsNoRule);
  if (open)
    throw new SettingError(
      `methods.${open}`,
      'takes no rule. Remove it, and set require_sign_in to keep strangers out.',
    );
  return {
    tools: rulesOf('tools'),
    resources: rulesOf('resources'),
    prompts: rulesOf('prompts'),
    methods: rulesOf('methods'),
    default: fallback,
  };
}

export function allSchemes(book: RuleBook): SecurityScheme[] {
  const rules = [...KINDS.flatMap((kind) => book[kind].map(([, rule]) => rule)), book.default];
  return rules.flatMap((rule) => (rule === REFUSE ? [] : rule));
}

export function scopesIn(book: RuleBook): string[] {
  return [...new Set(scopeAlternatives(allSchemes(book)).flat())];
}

function parseRule(path: string, rule: unknown, inherited: Rule): Rule {
  if (rule === REFUSE) return REFUSE;
  if (!Array.isArray(rule)) {
    throw new SettingError(
      path,
      'must be a list such as [{ type: oauth2, scopes: [notes:read] }], or the word refuse.',
    );
  }
  const schemes = schemesIn(path, rule);
  const misspelt = schemes.find(({ type }) => !KNOWN_TYPES.includes(type) && LIKE_A_KNOWN_TYPE.test(type));
  if (misspelt)
    throw new SettingError(path, `has the type ${JSON.stringify(misspelt.type)}. Write oauth2 or noauth.`);
  return schemes.length > 0 ? schemes : inherited;
}

function schemesIn(path: string, rule: unknown[]): SecurityScheme[] {
  try {
    return parseSecuritySchemes(rule, 'it');
  } catch (error) {
    throw new SettingError(path, (error as Error).message.replace('securitySchemes of it ', ''));
  }
}
