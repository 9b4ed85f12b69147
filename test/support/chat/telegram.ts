import { bodyOf, seconds } from './platform.js';

const refusal = (status, description, parameters = undefined) => ({
  status,
  body: { ok: false, error_code: status, description, parameters },
});

export const telegram = {
  settings: { type: 'telegram', token: 'env:TG_TOKEN', to: '1001' },
  env: { TG_TOKEN: '42:telegram-sesame', TG_SECRET: 'telegram-webhook-sesame' },
  path: '/bot42:telegram-sesame/sendMessage',
  ok: { body: { ok: true, result: { message_id: 7 } } },
  refusal,
  rateLimited: refusal(429, 'Too Many Requests: retry after 7', { retry_after: 7 }),
  gone: refusal(403, 'Forbidden: bot was blocked by the user'),
  unknownError: (words) => refusal(400, words),
  textOf: (request) => bodyOf(request).text,
  fits: (text) => text.length <= 4096,
  live: /(?<!\w)@\w|(?<![\w/])\/\w+(?![\w/])/,
  inbound: {
    settings: { secret: 'env:TG_SECRET' },
    signsBody: false,
    sign: (body, _time, key = telegram.env.TG_SECRET) => ({
      headers: { 'x-telegram-bot-api-secret-token': key },
      body,
    }),
    update: ({ id, text, sender, time }, more = {}) =>
      JSON.stringify({
        update_id: id,
        message: {
          message_id: id,
          date: Number(seconds(time)),
          from: { id: Number(sender) },
          chat: { id: Number(sender), type: 'private' },
          text,
          ...more,
        },
      }),
    answerOf: (reply) => bodyOf(reply).text,
  },
};
