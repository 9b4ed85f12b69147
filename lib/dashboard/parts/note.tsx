import type { LucideIcon } from 'lucide-preact';
import type { ComponentChildren, VNode } from 'preact';
import type { ApiError } from '../app/api.js';
import { useLook } from '../app/context.js';
import type { Poll } from '../app/poll.js';
import { TONE_ICONS, type Tone } from './tone.js';

interface NoteProps {
  tone: Tone;
  title?: string;
  icon?: LucideIcon;
  children?: ComponentChildren;
}

/** Only the title is announced, where there is one: the rest may change with every refresh. */
export function Note({ tone, title, icon: Icon = TONE_ICONS[tone], children }: NoteProps): VNode {
  const role = tone === 'critical' ? 'alert' : 'status';
  return (
    <div class={`note ${tone}`}>
      <Icon />
      <div>
        {title && (
          <strong class="sentence" role={role}>
            {title}
          </strong>
        )}
        <div role={title ? undefined : role}>{children}</div>
      </div>
    </div>
  );
}

export function ErrorNote({ error }: { error?: ApiError }): VNode | null {
  const { words } = useLook();
  if (!error) return null;
  const known: Record<number, string> = { 0: words.noAnswer, 401: words.signIn.refused };
  return <Note tone="critical">{known[error.status] ?? error.message}</Note>;
}

/** Stands in for data that has not come. A passing failure has the page's banner. */
export function Pending({ poll: { error } }: { poll: Poll<unknown> }): VNode {
  const { words } = useLook();
  if (error && !error.isPassing) return <ErrorNote error={error} />;
  return <p class="empty pending">{error ? words.notLoaded : words.loading}</p>;
}
