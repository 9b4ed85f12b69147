// Node's own HTTP client: loading `fetch` takes as long as the whole of the rest of a hook.
import { findConnection } from '../../cli/connection.js';
import { type Answer, readAnswer } from '../../client/answer.js';
import { messageOf } from '../../text/excerpt.js';

export const TIMED_OUT = 'no answer in time';

/** The service, for one hook. All its requests share one deadline. */
export class Service {
  private readonly connection = findConnection();
  private readonly deadline: number;

  constructor(patience: number) {
    this.deadline = Date.now() + patience;
  }

  get url(): string {
    return this.connection.url;
  }

  /** Every request here is safe to repeat, so one that fails early is tried once more. */
  async send(path: string, body?: object): Promise<Answer> {
    const answer = await this.attempt(path, body);
    return answer.outcome === 'failed' && answer.cause !== TIMED_OUT ? this.attempt(path, body) : answer;
  }

  private attempt(path: string, body: object | undefined): Promise<Answer> {
    const { url, token } = this.connection;
    let timer: NodeJS.Timeout | undefined;
    return new Promise<Answer>((resolve, reject) => {
      const { request } = process.getBuiltinModule(/^https/i.test(url) ? 'node:https' : 'node:http');
      const headers = { 'content-type': 'application/json', ...(token && { authorization: `Bearer ${token}` }) };
      const outgoing = request(url + path, { method: body ? 'POST' : 'GET', headers }, (reply) => {
        const chunks: Buffer[] = [];
        reply.on('data', (chunk) => chunks.push(chunk)).on('error', reject);
        reply.on('end', () => resolve(readAnswer(reply.statusCode ?? 0, Buffer.concat(chunks).toString())));
      });
      timer = setTimeout(() => reject(new Error(TIMED_OUT)), Math.max(0, this.deadline - Date.now()));
      outgoing.on('error', reject).end(JSON.stringify(body));
    })
      .catch((error): Answer => ({ outcome: 'failed', cause: error.code ?? messageOf(error) }))
      .finally(() => clearTimeout(timer));
  }
}
