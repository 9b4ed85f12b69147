// What a chat channel is used for, and which secrets each use needs. No zod: functions and the stack load this.
import type { ChatChannelSettings } from './chat-channels.js';

const given = (...references: (string | undefined)[]): string[] => references.filter((each) => each !== undefined);

/** It has somewhere to send alerts. */
export const hasAlertTarget = (settings: ChatChannelSettings): boolean =>
  'url' in settings || settings.to !== undefined;

/** It fetches its own messages, which only a process that keeps running can do. */
export const polls = (settings: ChatChannelSettings): boolean => settings.type === 'telegram' && !!settings.polling;

/** It takes commands. Any other channel is send-only, and may well use an agent's own bot. */
export function receives(settings: ChatChannelSettings): boolean {
  if (settings.type === 'discord') return settings.publicKey !== undefined;
  return polls(settings) || inboundSecrets(settings).length > 0;
}

/** The references that sending needs. */
export function sendSecrets(settings: ChatChannelSettings): string[] {
  switch (settings.type) {
    case 'telegram':
    case 'discord':
    case 'slack':
      return [settings.token];
    case 'feishu':
    case 'lark':
    case 'qq':
    case 'wechat':
      return [settings.appSecret];
    case 'wecom':
      return [settings.secret];
    case 'feishu-robot':
      return given(settings.url, settings.secret);
    case 'discord-webhook':
    case 'slack-webhook':
    case 'wecom-robot':
      return [settings.url];
  }
}

/** The references that the webhook needs: those that verify it, and the sending one if an answer takes an API call. */
export function inboundSecrets(settings: ChatChannelSettings): string[] {
  switch (settings.type) {
    case 'telegram':
      return given(settings.secret);
    case 'slack':
      return settings.signingSecret ? [settings.signingSecret, settings.token] : [];
    case 'feishu':
    case 'lark':
      return settings.encryptKey ? given(settings.encryptKey, settings.verificationToken, settings.appSecret) : [];
    case 'qq':
      return settings.webhook ? [settings.appSecret] : [];
    case 'wecom':
    case 'wechat':
      return given(settings.token, settings.aesKey);
    case 'discord':
    case 'discord-webhook':
    case 'slack-webhook':
    case 'feishu-robot':
    case 'wecom-robot':
      return [];
  }
}
