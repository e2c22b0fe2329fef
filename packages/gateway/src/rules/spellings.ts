import { unescape as percentDecoded } from 'node:querystring';
import { foldName } from '@gatehouse/shared';

const MOST_LAYERS = 3;

/** A URI as the laxest server might read it: folded like a name, and also parsed, decoded and used as a file's path. */
export function foldUri(uri: string): string {
  const url = URL.parse(uri);
  if (url) Object.assign(url, { username: '', password: '' });
  return decoded(url?.href ?? uri)
    .replaceAll(/[/\\]+/g, '/')
    .replace(/(?<![/. ])[/. ]+$/, '');
}

/** Whether a server might take the URI for one outside the place that it seems to name. No rule can cover that. */
export function isEvasive(uri: string): boolean {
  const text = decoded(uri);
  return /(?:^|[/\\:=])\.{1,2} *(?:[/\\?#;]|$)|\p{Cc}|%[\da-f]{2}/u.test(text);
}

export function withoutQuery(uri: string): string {
  return uri.replace(/[?#].*/s, '');
}

function decoded(uri: string): string {
  let text = uri;
  for (let layer = 0; layer < MOST_LAYERS; layer++) text = foldName(percentDecoded(text));
  return text;
}
