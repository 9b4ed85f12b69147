import { createHmac } from 'node:crypto';
import { bodyOf, seconds } from './platform.js';

const shared = {
  rateLimited: { status: 429, headers: { 'retry-after': '7' }, body: { ok: false, error: 'ratelimited' } },
  unknownError: (error) => ({ body: { ok: false, error } }),
  textOf: (request) => bodyOf(request).text,
  fits: (text) => text.length <= 40_000,
  live: /[<>]/,
};

export const slack = {
  ...shared,
  settings: { type: 'slack', token: 'env:SLACK_TOKEN', to: 'C1' },
  env: { SLACK_TOKEN: 'slack-sesame', SLACK_SIGNING: 'slack-signing-sesame' },
  path: '/api/chat.postMessage',
  ok: { body: { ok: true, channel: 'C1', ts: '1.7' } },
  gone: { body: { ok: false, error: 'channel_not_found' } },
  inbound: {
    settings: { signingSecret: 'env:SLACK_SIGNING' },
    sign: (body, time, key = slack.env.SLACK_SIGNING) => ({
      headers: {
        'x-slack-request-timestamp': seconds(time),
        'x-slack-signature': `v0=${createHmac('sha256', key)
          .update(`v0:${seconds(time)}:${body}`)
          .digest('hex')}`,
      },
      body,
    }),
    update: ({ id, text, sender, time }, more = {}) =>
      JSON.stringify({
        type: 'event_callback',
        event: {
          type: 'message',
          channel_type: 'im',
          channel: `D${sender}`,
          user: sender,
          ts: `${seconds(time)}.${id}`,
          text,
          ...more,
        },
      }),
  },
};

export const slackWebhook = {
  ...shared,
  settings: { type: 'slack-webhook', url: 'env:SLACK_URL' },
  env: { SLACK_URL: 'http://127.0.0.1:9/services/T1/B1/slack-sesame' },
  path: '/services/T1/B1/slack-sesame',
  ok: { body: 'ok' },
  gone: { status: 404, body: 'no_service' },
};
