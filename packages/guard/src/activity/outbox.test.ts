import { MAX_ACTIVITY_BATCH, MAX_SERVER_API_BYTES } from '@gatehouse/shared';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { ServerApiOutage, ServerApiRefusal } from '../server-api/client.ts';
import { Outbox } from './outbox.ts';
import { Room } from './room.ts';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const resource = 'https://mcp.example.com/mcp';
const callAt = (time, subject = 'ann') => ({ time, resource, subject: subject ?? undefined, outcome: 'ok' });

function startOutbox(fault) {
  const issuer = { fault, sent: [], taken: [], warnings: [] };
  async function post(_path, batch) {
    issuer.sent.push(structuredClone(batch));
    const error = issuer.fault?.(batch);
    if (error) throw error;
    issuer.taken.push(batch);
  }
  const logger = { info() {}, warn: (fields) => issuer.warnings.push(fields) };
  return { issuer, outbox: new Outbox(resource, { api: { post }, room: new Room(), logger }) };
}

test.for([new ServerApiOutage('down'), new ServerApiRefusal(401), new ServerApiRefusal(404)])(
  'after "%s" the very same batch is sent again, and the rest follow it',
  async (error) => {
    const { issuer, outbox } = startOutbox(() => error);
    outbox.add(callAt(1));
    await vi.advanceTimersByTimeAsync(1000);
    outbox.add(callAt(2));
    await vi.advanceTimersByTimeAsync(120_000);
    issuer.fault = undefined;
    await vi.advanceTimersByTimeAsync(20_000);
    expect(new Set(issuer.sent.map((batch) => JSON.stringify(batch))).size).toBe(2);
    expect(issuer.taken).toMatchObject([
      { sequence: 1, calls: [{ time: 1 }], gaps: [] },
      { sequence: 2, calls: [{ time: 2 }], gaps: [] },
    ]);
    expect([issuer.warnings.length, vi.getTimerCount()]).toEqual([1, 0]);
  },
);

test('a batch that is refused becomes a gap, and holds up no other', async () => {
  const { issuer, outbox } = startOutbox(({ sequence }) => sequence === 1 && new ServerApiRefusal(400));
  for (const time of [1, 2]) outbox.add(callAt(time));
  await vi.advanceTimersByTimeAsync(1000);
  outbox.add(callAt(3));
  await vi.advanceTimersByTimeAsync(5000);
  expect(issuer.taken).toMatchObject([
    { calls: [{ time: 3 }], gaps: [{ resource, from: 1, until: 2, count: 2 }] },
  ]);
});

test("strangers cannot use up people's room, and what has no room is counted", async () => {
  const { issuer, outbox } = startOutbox();
  for (let time = 0; time < 150_000; time++) outbox.add(callAt(time, null));
  for (let time = 0; time < 150_000; time++) outbox.add(callAt(time));
  outbox.add(callAt(150_000));
  issuer.sent = { push() {} };
  await vi.advanceTimersByTimeAsync(2000);
  outbox.add(callAt(150_001));
  await outbox.close();

  const calls = issuer.taken.flatMap((batch) => batch.calls);
  const ofPeople = calls.filter(({ subject }) => subject).length;
  expect([ofPeople, calls.length - ofPeople]).toEqual([131_072 + 1, 4096]);
  expect(issuer.taken.flatMap(({ gaps }) => gaps)).toEqual([
    { resource, from: 4096, until: 150_000, count: 300_002 - calls.length },
  ]);
  expect(Math.max(...issuer.taken.map((batch) => batch.calls.length))).toBe(1000);
});

test('the longest calls go in batches that the issuer accepts, with no pause between them', async () => {
  const { issuer, outbox } = startOutbox();
  const text = (length) => '\x01'.repeat(length);
  for (let time = 0; time < 1000; time++)
    outbox.add({ ...callAt(time), tool: text(200), cause: text(500), arguments: text(2048) });
  await vi.advanceTimersByTimeAsync(1);
  expect(issuer.taken.length).toBe(5);
  await outbox.close();

  expect(issuer.taken.flatMap((batch) => batch.calls)).toHaveLength(1000);
  for (const batch of issuer.taken) expect(JSON.stringify(batch).length).toBeLessThan(MAX_SERVER_API_BYTES);
});

test('a full batch goes at once, but cuts short no pause after a failure', async () => {
  const { issuer, outbox } = startOutbox();
  async function sentAfter(calls) {
    for (let time = 0; time < calls; time++) outbox.add(callAt(time));
    await vi.advanceTimersByTimeAsync(1);
    return issuer.sent.length;
  }
  expect([await sentAfter(MAX_ACTIVITY_BATCH - 1), await sentAfter(1)]).toEqual([0, 1]);
  issuer.fault = () => new ServerApiOutage('down');
  expect([await sentAfter(MAX_ACTIVITY_BATCH), await sentAfter(MAX_ACTIVITY_BATCH)]).toEqual([2, 2]);
});
