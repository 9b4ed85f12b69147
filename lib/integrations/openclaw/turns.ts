import type { Reporter } from '../../client/reporter.js';
import type { GuardianEvent } from '../../client/types.js';
import type { Route } from './chats.js';
import type { Reply } from './messages.js';
import { textIn } from './messages.js';

// OpenClaw ends each attempt of a run, may then try another model, and lets its observers run late.
const LAST_WORD = 1000;

export interface Turn {
  runId?: string;
  /** Where the message came from that began it. */
  route?: Route;
  contextSize?: number;
  lastReply?: Reply;
  /** The ids of the calls that were blocked. OpenClaw reports their ends too. */
  blocked: Set<string | undefined>;
  blockedInARow: number;
  ending?: { timer: NodeJS.Timeout; events: GuardianEvent[] };
}

function endingOf({ lastReply, blockedInARow }: Turn, success: boolean, error: string | undefined): GuardianEvent[] {
  const wasStopped = lastReply?.stopReason === 'aborted' || (!success && (blockedInARow > 0 || !error));
  if (lastReply?.stopReason !== 'error' && wasStopped) return [{ type: 'state', status: 'idle' }];
  if (!success || lastReply?.stopReason === 'error')
    return [{ type: 'state', status: 'error', error: error ?? lastReply?.errorMessage }];
  // A turn that chose to say nothing has dealt with its message too.
  return [
    { type: 'message', role: 'assistant', text: textIn(lastReply?.content) },
    { type: 'state', status: 'done' },
  ];
}

/** The turn that each session is in. Work is reported only inside one, as nothing else would end it. */
export class Turns {
  private readonly open = new Map<string, Turn>();

  constructor(private readonly reporter: Reporter) {}

  get(session: string): Turn | undefined {
    return this.open.get(session);
  }

  begin(session: string, runId: string | undefined, task?: string): Turn {
    const current = this.open.get(session);
    if (current && (runId === undefined ? !current.ending : current.runId === runId)) {
      clearTimeout(current.ending?.timer);
      current.ending = undefined;
      return current;
    }
    this.close(session);
    const turn: Turn = { runId, blocked: new Set(), blockedInARow: 0 };
    this.open.set(session, turn);
    this.reporter.report(session, { type: 'state', status: 'working', task });
    return turn;
  }

  end(session: string, runId: string | undefined, success: boolean, error?: string): void {
    const turn = this.open.get(session);
    if (!turn || (runId && turn.runId && runId !== turn.runId)) return;
    clearTimeout(turn.ending?.timer);
    const timer = setTimeout(() => this.close(session), LAST_WORD).unref();
    turn.ending = { timer, events: endingOf(turn, success, error) };
  }

  /** Reports an ending that is still held back, so that it comes before what happens next. */
  settle(session: string): void {
    if (this.open.get(session)?.ending) this.close(session);
  }

  close(session: string): void {
    const turn = this.open.get(session);
    if (!turn) return;
    this.open.delete(session);
    clearTimeout(turn.ending?.timer);
    this.reporter.report(session, ...(turn.ending?.events ?? [{ type: 'state', status: 'idle' }]));
  }

  closeAll(): void {
    for (const session of this.open.keys()) this.close(session);
  }
}
