import { expect, test } from 'vitest';
import { shareTestServer } from '../../../test/test-server.ts';
import { createGroups } from './groups.ts';

const server = await shareTestServer();

test('each change of a person’s groups is reported once, when it is complete', async () => {
  const { db, audit } = server.services;
  const { id } = server.alice;
  const reported = [];
  const groups = createGroups(db, audit, async ([accountId]) =>
    reported.push(await groups.namesOf(accountId)),
  );
  const editors = await groups.add('editors');

  await groups.setMembership(editors, id, true);
  await groups.setProvided(id, ['editors']);
  await groups.setProvided(id, ['a', 'b']);
  await groups.setProvided(id, ['c']);
  await groups.remove(editors);
  expect(reported).toEqual([['editors'], ['a', 'b', 'editors'], ['c', 'editors'], ['c']]);
});
