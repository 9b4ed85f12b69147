/** The settings under which test/fixtures/format-1.jsonl was made, with `url` standing in for everything outside. */
export const settingsAt = (url) => ({
  channels: {
    mail: { type: 'email', from: 'guardian@example.com', to: 'ops@example.com' },
    tg: { type: 'telegram', token: 'env:TG', baseUrl: url },
  },
  providers: {
    first: { type: 'openai-compatible', baseUrl: `${url}/first` },
    second: { type: 'openai-compatible', baseUrl: `${url}/second` },
  },
  agents: {
    support: { models: ['first/m', 'second/m'], chats: { telegram: 'tg' }, budgetUsd: 1 },
    etl: { schedule: { cron: '0 10 * * *' } },
  },
});

export const outside = ({ url }) =>
  url.startsWith('/first')
    ? { status: 402, body: { error: { message: 'Insufficient Balance' } } }
    : { body: { ok: true, result: { message_id: 1 }, choices: [{ message: { content: 'pong' } }] } };

/** The agent `support`'s token. */
export const SUPPORT_TOKEN = 'format-1-support-token';
