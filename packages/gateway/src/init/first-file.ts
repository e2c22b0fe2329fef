import { isGlob, type UpstreamSection } from '@gatehouse/settings-file';
import { type CatalogueItem, isReadOnly } from '@gatehouse/shared';
import { stringify } from 'yaml';
import type { Survey } from './survey.ts';

export interface Plan {
  resource: string;
  issuer: string;
  name: string;
  upstream: Partial<UpstreamSection>;
}

const TASK_METHODS = ['tasks/get', 'tasks/result', 'tasks/update', 'tasks/cancel'];

/** `Notes`, `notes-mcp` and `@acme/server-notes` all give `notes:read` and `notes:write`. */
export function scopesOf(name: string): { read: string; write: string } {
  const unaccented = name.normalize('NFKD').replaceAll(/\p{M}/gu, '');
  const lastPart = unaccented.toLowerCase().split('/').at(-1) ?? '';
  const words = lastPart.match(/[a-z\d]+/g) ?? [];
  const telling = words.filter((word) => word !== 'mcp' && word !== 'server');
  const stem = telling.slice(0, 3).join('-') || 'tools';
  return { read: `${stem}:read`, write: `${stem}:write` };
}

/** A name with a star in it would be read as a glob, and so gets no rule. */
export function sortTools(tools: CatalogueItem[]): Record<'reading' | 'writing' | 'omitted', string[]> {
  const names = [...new Set(tools.map(({ name }) => name))];
  const writers = new Set(tools.filter((tool) => !isReadOnly(tool)).map(({ name }) => name));
  return {
    reading: names.filter((name) => !isGlob(name) && !writers.has(name)),
    writing: names.filter((name) => !isGlob(name) && writers.has(name)),
    omitted: names.filter(isGlob),
  };
}

export function firstFile({ resource, issuer, name, upstream }: Plan, survey: Survey): string {
  const { read, write } = scopesOf(name);
  const { reading, writing } = sortTools(survey.tools);
  const blocks = [
    `# The gateway's settings. docs/gateway-settings.md lists them all.
resource: ${scalar(resource)}
name: ${scalar(name)}`,
    stringify({ upstream }, { lineWidth: 0 }).trimEnd(),
    `# Clients sign in as they connect, and ask for the first scope.
require_sign_in: true
scopes: [${read}, ${write}]`,
    [
      '# A tool with no rule is refused, and left out of listings.',
      reading.length + writing.length > 0 ? 'tools:' : 'tools: {}',
      ...rules(
        'The server says that these only read. Check that they do, and what they reveal.',
        reading,
        read,
      ),
      ...rules('These may change something.', writing, write),
    ].join('\n'),
    survey.hasResources && ['resources:', ...rules('Every resource, now and later.', ['*'], read)].join('\n'),
    survey.hasPrompts && ['prompts:', ...rules('Every prompt, now and later.', ['*'], read)].join('\n'),
    survey.hasTasks &&
      [
        'methods:',
        ...rules('For following a long call. Each task also follows the rule of its tool.', TASK_METHODS),
      ].join('\n'),
    `# Keep this last, and in quotes: a file that is cut short then does not load.
issuer: ${JSON.stringify(issuer)}`,
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

function rules(comment: string, names: string[], scope?: string): string[] {
  const rule = scope ? `[{ type: oauth2, scopes: [${scope}] }]` : '[{ type: oauth2 }]';
  return names.length === 0 ? [] : [`  # ${comment}`, ...names.map((name) => `  ${scalar(name)}: ${rule}`)];
}

/** The upstream chose its names, so none may add to the file or hide from whoever reviews it. */
function scalar(text: string): string {
  if (/^[ -~]+$/.test(text)) return stringify(text, { lineWidth: 0, blockQuote: false }).trimEnd();
  return JSON.stringify(text).replaceAll(
    /[\p{Cc}\p{Cf}\p{Zl}\p{Zp}]/gu,
    (char) => `\\U${char.codePointAt(0)?.toString(16).padStart(8, '0')}`,
  );
}
