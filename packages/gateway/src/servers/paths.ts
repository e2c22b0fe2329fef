import { rememberLast, SERVER_NAME, serversBase, wellKnownUrl } from '@gatehouse/shared';

/** Reads a request's URL. It gives `{}` for the combined address or its metadata, and nothing for what is no address of a server. */
export function pathReader(issuer: string): (url: string) => { name?: string } | undefined {
  const base = serversBase(issuer);
  const prefixes = [new URL(base).pathname, `${wellKnownUrl(base, 'oauth-protected-resource').pathname}/`];

  return rememberLast((target) => {
    // Not as a relative URL, in which `//other/servers/mcp` would be a host and a path.
    const path = URL.parse(target.startsWith('/') ? `http://localhost${target}` : target)?.pathname ?? '';
    const prefix = prefixes.find((each) => path.startsWith(each));
    const match = prefix && /^(?:([^/]+)\/)?mcp\/?$/.exec(path.slice(prefix.length));
    if (!match) return undefined;
    const [, name] = match;
    return name === undefined || SERVER_NAME.test(name) ? { name } : undefined;
  });
}
