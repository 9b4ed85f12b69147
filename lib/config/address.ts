/** `ops@example.com`, from that or from `Ops <ops@example.com>`. */
export const bareAddress = (mailbox: string): string => /<([^<>]+)>$/.exec(mailbox)?.[1] ?? mailbox;
