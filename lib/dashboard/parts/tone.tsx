import { CircleCheck, CircleDashed, Info, type LucideIcon, OctagonAlert, TriangleAlert } from 'lucide-preact';
import type { VNode } from 'preact';

export type Tone = 'ok' | 'warning' | 'critical' | 'info' | 'neutral';

/** Each tone has a shape of its own, so that none depends on colour. */
export const TONE_ICONS: Record<Tone, LucideIcon> = {
  ok: CircleCheck,
  warning: TriangleAlert,
  critical: OctagonAlert,
  info: Info,
  neutral: CircleDashed,
};

export interface Condition {
  tone: Tone;
  label: string;
  icon?: LucideIcon;
}

export function Pill({ tone, label, icon: Icon = TONE_ICONS[tone] }: Condition): VNode {
  return (
    <span class={`pill ${tone}`}>
      <Icon />
      <span class="sentence">{label}</span>
    </span>
  );
}
