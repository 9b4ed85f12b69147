import { decrypt, encrypt, getSignature } from '@wecom/crypto';
import { XMLParser } from 'fast-xml-parser';
import { expect } from 'vitest';
import { bodyOf, seconds } from './platform.js';

const env = {
  WX_SECRET: 'weixin-sesame',
  WX_TOKEN: 'weixin-token-sesame',
  WX_KEY: 'jWmYm7qr5nMoAUwZRjGtBxmz3KA1tkAj3ykkR6q2B2C',
};
const fieldsOf = (xml) => new XMLParser({ parseTagValue: false }).parse(xml).xml;

const shared = {
  ok: { body: { errcode: 0, errmsg: 'ok' } },
  rateLimited: { body: { errcode: 45009, errmsg: 'api freq out of limit' } },
  unknownError: (errmsg) => ({ body: { errcode: -1, errmsg } }),
  textOf: (request) => bodyOf(request).text.content,
  fits: (text) => Buffer.byteLength(text) <= 2048,
  live: /<[@a]/,
};

/** WeCom's own package plays the platform's side, both ways. */
const inbound = {
  settings: { token: 'env:WX_TOKEN', aesKey: 'env:WX_KEY' },
  sign(plain, time, key = env.WX_TOKEN, receiver = 'wx1') {
    const encrypted = encrypt(env.WX_KEY, plain, receiver);
    return {
      query: {
        timestamp: seconds(time),
        nonce: '99',
        msg_signature: getSignature(key, seconds(time), '99', encrypted),
      },
      body: `<xml><ToUserName><![CDATA[wx1]]></ToUserName><Encrypt><![CDATA[${encrypted}]]></Encrypt></xml>`,
    };
  },
  update: ({ id, text, sender, time }) =>
    `<xml><ToUserName><![CDATA[wx1]]></ToUserName><FromUserName><![CDATA[${sender}]]></FromUserName><CreateTime>${seconds(time)}</CreateTime><MsgType><![CDATA[text]]></MsgType><Content><![CDATA[${text}]]></Content><MsgId>456125535425134590${id}</MsgId></xml>`,
  answerOf(reply) {
    const { Encrypt, MsgSignature, TimeStamp, Nonce } = fieldsOf(reply.body);
    expect(MsgSignature).toBe(getSignature(env.WX_TOKEN, TimeStamp, Nonce, Encrypt));
    const { message, id } = decrypt(env.WX_KEY, Encrypt);
    expect([id, fieldsOf(message).FromUserName]).toEqual(['wx1', 'wx1']);
    return fieldsOf(message).Content;
  },
};

export const wecom = {
  ...shared,
  settings: { type: 'wecom', corpId: 'wx1', agentId: 218, secret: 'env:WX_SECRET', to: 'member1' },
  env,
  path: '/cgi-bin/message/send?access_token=granted-0-zzyzx',
  token: {
    path: /gettoken\?corpid=wx1&corpsecret=weixin-sesame$/,
    grant: (token) => ({ errcode: 0, access_token: token, expires_in: 7200 }),
    expired: { body: { errcode: 42001, errmsg: 'access_token expired' } },
  },
  gone: { body: { errcode: 60020, errmsg: 'not allow to access from your ip' } },
  inbound,
};

export const wecomRobot = {
  ...shared,
  settings: { type: 'wecom-robot', url: 'env:WX_URL' },
  env: { WX_URL: 'http://127.0.0.1:9/cgi-bin/webhook/send?key=weixin-sesame' },
  path: '/cgi-bin/webhook/send?key=weixin-sesame',
  gone: { body: { errcode: 93000, errmsg: 'invalid webhook url' } },
};

export const wechat = {
  ...shared,
  settings: { type: 'wechat', appId: 'wx1', appSecret: 'env:WX_SECRET', to: 'o1' },
  env,
  path: '/cgi-bin/message/custom/send?access_token=granted-0-zzyzx',
  token: {
    path: /stable_token/,
    grant: (token) => ({ access_token: token, expires_in: 7200 }),
    expired: { body: { errcode: 40001, errmsg: 'invalid credential' } },
  },
  gone: { body: { errcode: 45015, errmsg: 'response out of time limit' } },
  inbound,
};
