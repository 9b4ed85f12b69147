import { type ChildProcess, spawn } from 'node:child_process';

const PASSED_ON: NodeJS.Signals[] =
  process.platform === 'win32' ? ['SIGINT'] : ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGUSR1', 'SIGUSR2'];

/**
 * The job shares our process group, so that it keeps the terminal. Ctrl-C goes to the whole group and has reached it
 * already, while `kill PID` has not, and Node does not say which of the two a signal was. An idle `cat` in the same
 * group does: it echoes only if it was not signalled too.
 */
class Witness {
  private cat = Witness.summon();

  private static summon(): { child: ChildProcess; fate: Promise<boolean> } {
    const child = spawn('cat', [], { stdio: ['pipe', 'pipe', 'ignore'], env: { PATH: '/usr/bin:/bin' }, cwd: '/' });
    child.stdin?.on('error', () => {});
    const fate = new Promise<boolean>((resolve) => {
      child.stdout?.once('data', () => resolve(false));
      child.on('exit', () => resolve(true));
      // Without a `cat`, as on Windows, a terminal is the likely sender.
      child.on('error', () => resolve(Boolean(process.stdin.isTTY)));
    });
    return { child, fate };
  }

  wasWholeGroup(): Promise<boolean> {
    const { child, fate } = this.cat;
    child.stdin?.end('?');
    this.cat = Witness.summon();
    return fate;
  }

  dismiss(): void {
    this.cat.child.stdin?.end();
  }
}

export interface Relay {
  received: Set<NodeJS.Signals>;
  stop(): void;
}

/** Sees that each signal reaches the job once, and outlives it to report the end. */
export function relaySignals(job: () => ChildProcess | undefined): Relay {
  const witness = new Witness();
  const received = new Set<NodeJS.Signals>();
  const listeners = PASSED_ON.map((signal) => {
    const listener = async (): Promise<void> => {
      received.add(signal);
      if (!(await witness.wasWholeGroup())) job()?.kill(signal);
    };
    process.on(signal, listener);
    return () => process.off(signal, listener);
  });
  return {
    received,
    stop() {
      for (const remove of listeners) remove();
      witness.dismiss();
    },
  };
}
