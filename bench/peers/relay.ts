// The least that can stand between a client and an upstream. It reads and checks nothing.
import { Agent, request } from 'node:http';
import { listenAt } from './listen.ts';
import { settings } from './settings.ts';

const agent = new Agent({ keepAlive: true });

listenAt(settings.url ?? '', (incoming, outgoing) => {
  const { method, headers } = incoming;
  const onward = request(settings.resource, { method, headers, agent }, (answer) => {
    answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
  });
  incoming.pipe(onward.on('error', () => outgoing.destroy()));
});
