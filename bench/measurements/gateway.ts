import { drive, type Lane, LOAD_COLUMNS, makeLanes } from '../load/drive.ts';
import { listingLanes } from '../load/listing.ts';
import { echoLane, LARGE, textOf } from '../load/team-requests.ts';
import type { Contender, Measurement } from '../measurement.ts';
import { startOpenServer, startRelay } from '../servers/peers.ts';
import { gatehouseRoutes, type Route, rateOfSlowestRoute } from '../servers/routes.ts';

const DIRECT = 'The upstream, directly';

interface Load {
  server: 'open' | 'echo';
  tool: string;
  lanes(parts: AsyncDisposableStack, route: Route): Promise<Lane[]>;
}

export const gateway = callsOverHttp('gateway', 'Calls to an HTTP upstream', {
  server: 'open',
  tool: 'list_files',
  lanes: (parts, { address, token, prefix }) => listingLanes(parts, address, token, prefix),
});

export const gatewayLarge = callsOverHttp('gateway-large', 'Calls of 64 KB to an HTTP upstream', {
  server: 'echo',
  tool: 'echo',
  lanes: (parts, route) =>
    makeLanes(() => echoLane(parts, route, `${route.prefix ?? ''}echo`, textOf(LARGE))),
});

function callsOverHttp(name: string, title: string, load: Load): Measurement {
  return {
    name,
    title,
    columns: LOAD_COLUMNS,
    targets: [
      {
        what: `${title}, slowest route against the upstream alone`,
        figure: (medians) => rateOfSlowestRoute(medians) / medians(DIRECT, 'rate'),
        must: 'at least',
        limit: 0.85,
        unit: '×',
      },
    ],

    async prepare(stage) {
      const { url, process } = await startOpenServer(stage, load.server);
      const routes = await gatehouseRoutes(stage, { url }, load.tool);
      const relay = { name: 'Through a bare relay', ...(await startRelay(stage, url)) };
      const contenders: Contender[] = [];
      for (const route of [...routes, relay, { name: DIRECT, address: url, process }]) {
        const lanes = await load.lanes(stage.parts, route);
        contenders.push({ name: route.name, measure: (seconds) => drive(lanes, seconds, [route.process]) });
      }
      return contenders;
    },
  };
}
