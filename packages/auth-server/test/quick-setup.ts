// For `./run test --quick` alone. At their real cost, hashes and keys take much of its time.
import { afterAll, vi } from 'vitest';

// The next file gets this process.
afterAll(() => vi.unstubAllEnvs());

vi.mock('@node-rs/argon2', async (original) => {
  const argon2 = await original();
  return { ...argon2, hash: (password) => argon2.hash(password, { memoryCost: 8, timeCost: 1 }) };
});

// Every new server makes two RSA keys. They come round again, but only after more than one test uses.
vi.mock('jose', async (original) => {
  const jose = await original();
  const rsaPairs = [];
  let made = 0;
  function generateKeyPair(algorithm, options) {
    if (algorithm !== 'RS256') return jose.generateKeyPair(algorithm, options);
    const turn = made++ % 10;
    rsaPairs[turn] ??= jose.generateKeyPair(algorithm, { extractable: true });
    return rsaPairs[turn];
  }
  return { ...jose, generateKeyPair };
});
