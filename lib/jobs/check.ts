import { type HealthReport, healthReport, type Sample } from '../health/report.js';
import type { RuleContext, Session } from '../session/session.js';
import { today } from '../session/wellbeing.js';
import type { Locale } from '../text/locale.js';

export function reportOn(session: Session, samples: Sample[], context: RuleContext, locale: Locale): HealthReport {
  return healthReport(
    session.health,
    samples,
    context.settings.health,
    { at: context.now, day: today(context) },
    locale,
  );
}
