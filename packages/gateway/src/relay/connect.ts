import type { Logger } from '@gatehouse/guard';
import { Bridge } from '../bridge/bridge.ts';
import { httpDialer } from '../http/http-dialer.ts';
import { HttpUpstream } from '../http/http-upstream.ts';
import { PassThrough } from '../http/pass-through.ts';
import type { UpstreamSettings } from '../settings/upstream-settings.ts';
import { processDialer } from '../stdio/process-dialer.ts';
import type { BridgedUpstream, Upstream } from '../upstream/upstream.ts';

/** Bridges an upstream, whatever its transport. Nothing is dialled or started until the first request. */
export function bridgeTo(settings: UpstreamSettings, logger: Logger): BridgedUpstream {
  return new Bridge('url' in settings ? httpDialer(settings) : processDialer(settings, logger), logger);
}

/** Passes Streamable HTTP through, and leaves the rest to the bridge. */
export function upstreamFrom(settings: UpstreamSettings, bridge: Upstream): Upstream {
  return 'url' in settings ? new PassThrough(new HttpUpstream(settings), bridge) : bridge;
}
