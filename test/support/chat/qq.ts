import { createPrivateKey } from 'node:crypto';
import { signEd25519 } from './discord.js';
import { bodyOf } from './platform.js';

const keyOf = (secret) =>
  createPrivateKey({
    key: Buffer.concat([
      Buffer.from('302e020100300506032b657004220420', 'hex'),
      Buffer.from(secret.repeat(32).slice(0, 32)),
    ]),
    format: 'der',
    type: 'pkcs8',
  });

export const qq = {
  settings: { type: 'qq', appId: 102, appSecret: 'env:QQ_SECRET', to: 'U1' },
  env: { QQ_SECRET: 'qq-bot-sesame' },
  path: '/v2/users/U1/messages',
  token: {
    path: /getAppAccessToken/,
    grant: (token) => ({ access_token: token, expires_in: '7200' }),
    expired: { status: 500, body: { code: 11244, message: 'token not exist or expire' } },
  },
  ok: { body: { id: 'm7' } },
  rateLimited: { body: { code: 22009, message: 'msg limit exceed' } },
  gone: { status: 401, body: { code: 11298, message: '接口访问源IP不在白名单' } },
  unknownError: (message) => ({ body: { code: 1, message } }),
  textOf: (request) => bodyOf(request).content,
  repeatKey: (request) => bodyOf(request).msg_seq,
  fits: (text) => text.length <= 1500,
  live: /<[@a]|@everyone|example\.com/,
  inbound: {
    settings: { webhook: true },
    sign: (body, time, key = qq.env.QQ_SECRET) => signEd25519(body, time, keyOf(key)),
    update: ({ id, text, sender, time }) =>
      JSON.stringify({
        op: 0,
        t: 'C2C_MESSAGE_CREATE',
        d: {
          id: `ROBOT1.0_${id}`,
          author: { user_openid: sender },
          content: text,
          timestamp: new Date(time).toISOString(),
        },
      }),
  },
};
