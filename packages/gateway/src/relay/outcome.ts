import type { CallRecord } from '@gatehouse/guard';
import { isAnswer, type Message, messagesIn } from '../messages/json-rpc.ts';
import { causeOf } from '../upstream/failure.ts';
import { withJsonSeen } from '../upstream/responses.ts';
import type { UpstreamResponse } from '../upstream/upstream.ts';

/** A result that has none of these is a good one, and is not parsed. */
const DOUBTFUL = /"(?:error"|method"|isError"\s*:\s*true)/;
const GOOD = { result: {} };

/** Shows a call's record its answer, on the way to the client. */
export async function withOutcomeTold(
  answer: Promise<UpstreamResponse>,
  record: CallRecord,
): Promise<UpstreamResponse> {
  try {
    const response = await answer;
    if (response.status >= 300) record.failure = `the upstream answered ${response.status}`;
    return withJsonSeen(response, (json) => tell(json, record));
  } catch (error) {
    // The record stays open for the reference that the client may be shown.
    if (error instanceof Error && error.name !== 'AbortError') record.failure = causeOf(error);
    throw error;
  }
}

function tell(json: string, record: CallRecord): void {
  if (!record.isOpen) return;
  const answer = json.includes('"result"') && !DOUBTFUL.test(json) ? GOOD : answerIn(json);
  if (answer) record.answered(answer);
}

function answerIn(json: string): Pick<Message, 'result' | 'error'> | undefined {
  try {
    return messagesIn(JSON.parse(json)).find(isAnswer);
  } catch {
    return undefined;
  }
}
