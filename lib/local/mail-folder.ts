import { randomBytes } from 'node:crypto';
import { mkdir, rename, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import MailComposer from 'nodemailer/lib/mail-composer';
import type { Mailer } from '../channels/email/email.js';

/** Writes each mail as a file that any mail program opens. */
export const folderMailer =
  (folder: string): Mailer =>
  async (mail) => {
    const message = await new MailComposer({ ...mail, textEncoding: 'quoted-printable' }).compile().build();
    const name = `${new Date().toISOString().replace(/[:.]/g, '-')}-${randomBytes(3).toString('hex')}`;
    await mkdir(folder, { recursive: true });
    // Renamed into place, so that whoever watches the folder never reads half a mail.
    await writeFile(join(folder, `.${name}`), message);
    await rename(join(folder, `.${name}`), join(folder, `${name}.eml`));
  };
