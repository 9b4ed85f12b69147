import type { ChatChannelSettings } from '../../config/chat-channels.js';
import { openDiscord, openDiscordWebhook } from '../discord/channel.js';
import { openFeishu, openFeishuRobot } from '../feishu/channel.js';
import { openQq } from '../qq/channel.js';
import { openSlack, openSlackWebhook } from '../slack/channel.js';
import { openTelegram } from '../telegram/channel.js';
import { openWechat } from '../wechat/channel.js';
import { openWecom, openWecomRobot } from '../wecom/channel.js';
import type { ChatChannel, ChatContext } from './channel.js';

/** Reads no secret and calls nothing until it is used. Keep the result: it caches the access token. */
export function openChat(settings: ChatChannelSettings, context: ChatContext): ChatChannel {
  switch (settings.type) {
    case 'telegram':
      return openTelegram(settings, context);
    case 'discord':
      return openDiscord(settings, context);
    case 'discord-webhook':
      return openDiscordWebhook(settings, context);
    case 'slack':
      return openSlack(settings, context);
    case 'slack-webhook':
      return openSlackWebhook(settings, context);
    case 'feishu':
    case 'lark':
      return openFeishu(settings, context);
    case 'feishu-robot':
      return openFeishuRobot(settings, context);
    case 'qq':
      return openQq(settings, context);
    case 'wecom':
      return openWecom(settings, context);
    case 'wecom-robot':
      return openWecomRobot(settings, context);
    case 'wechat':
      return openWechat(settings, context);
  }
}
