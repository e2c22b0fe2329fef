/*
 * How each try at a write begins. Nothing set here outlasts the transaction, so a pooler may give the
 * next one another connection.
 *
 * Isolation alone makes a write right: serializable transactions that commit have the effect that they would
 * have had one after another. The locks on the empty table `write_gate` only make sure that each write ends.
 *
 *                  locks the gate in      and so runs beside
 *     a swap       row share              all but a fourth try
 *     tries 1, 2   row exclusive          swaps, and first and second tries
 *     try 3        share row exclusive    swaps
 *     try 4        exclusive              nothing, so that no stream of refreshes can hold off a revocation
 */

export interface WritePlan {
  /** For one statement, which includes any wait for a lock. */
  statementMs: number;
  first: string;
  later: string[];
  alone: string;
}

interface Timeouts {
  statementMs: number;
  /** How long a silent process keeps its locks. Below `statementMs`, the others outwait a frozen one. */
  idleMs: number;
}

const REQUEST: Timeouts = { statementMs: 4000, idleMs: 3000 };
const MAINTENANCE: Timeouts = { statementMs: 600_000, idleMs: 10_000 };

/** A first try gives way sooner than PostgreSQL would notice a deadlock, and frees its connection. */
const FIRST_TRY_WAITS_MS = 100;

/**
 * A write that reads a whole table conflicts with every other that changes it, and a job in steps would read it again
 * in each. Where no index serves, the plan's cost then looks huge, which must not set off the compiler.
 */
const BY_INDEX = 'set local enable_seqscan = off; set local jit = off';

/** A long job's changed pages would pile up in the system's cache, and every commit would wait while they are written. */
const FLUSHING = "set local backend_flush_after = '256kB'";

/** Any number, as long as every version of Gatehouse takes the same one. */
const ALONE_LOCK = 0x6761_7465;

export const CLOSE_GATE = lockGate('exclusive');

/** A swap reads no row but the one that it locks, and should judge that as it is by then. */
export const BEGIN_SWAP = `${begin('read committed', REQUEST)}; ${lockGate('row share')}`;

export const FOR_REQUESTS = planFor(REQUEST, CLOSE_GATE);

/** For starts, migrations and copies. There may be no gate yet, so a migration closes it for itself. */
export const FOR_MAINTENANCE = planFor(MAINTENANCE, '');

function planFor(timeouts: Timeouts, closeGate: string): WritePlan {
  const serializable = (mode: string): string =>
    `${begin('serializable', timeouts)}; ${BY_INDEX}; ${FLUSHING}; ${lockGate(mode)}`;
  return {
    statementMs: timeouts.statementMs,
    first: `${serializable('row exclusive')}; set local lock_timeout = ${FIRST_TRY_WAITS_MS}`,
    later: ['row exclusive', 'share row exclusive', 'exclusive'].map(serializable),
    // At a stricter level the snapshot would be older than the advisory lock.
    alone: `${begin('read committed', timeouts)}; select pg_advisory_xact_lock(${ALONE_LOCK}); ${closeGate}`,
  };
}

function begin(isolation: string, { statementMs, idleMs }: Timeouts): string {
  return `begin isolation level ${isolation};
    set local statement_timeout = ${statementMs};
    set local idle_in_transaction_session_timeout = ${idleMs}`;
}

function lockGate(mode: string): string {
  return `lock table write_gate in ${mode} mode`;
}
