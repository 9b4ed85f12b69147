import * as z from 'zod/mini';

/** Chinese in Traditional characters: the one variety that the filter tells apart. */
export const TRADITIONAL = 'zh-Hant';

// Intl prefers a three-letter code for Tagalog, and tells apart two kinds of Norwegian that no detector does.
const ALIASES: Record<string, string> = { fil: 'tl', nb: 'no', nn: 'no' };
const LONGEST_TAG = 40;

let names: Intl.DisplayNames | undefined;

/** A language's name in English. */
export function languageName(tag: string): string | undefined {
  names ??= new Intl.DisplayNames('en', { type: 'language', fallback: 'none' });
  return names.of(tag);
}

// Asking Intl takes longer than filtering a whole reply.
const codes = new Map<string, string | undefined>();

function twoLetterCode(letters: string): string | undefined {
  if (!codes.has(letters)) {
    const canonical = Intl.getCanonicalLocales(letters)[0]?.split('-')[0] ?? letters;
    const code = ALIASES[canonical] ?? canonical;
    codes.set(letters, code.length === 2 && languageName(code) ? code : undefined);
  }
  return codes.get(letters);
}

/** The ISO 639-1 code, or `zh-Hant`, for a tag such as `ZH`, `pt_BR.UTF-8`, `zh-TW` or `deu`. */
export function readLanguageTag(typed: string): string | undefined {
  if (typed.length > LONGEST_TAG) return undefined;
  const tag = typed.normalize('NFKC').trim().toLowerCase();
  const [, first, rest = ''] = /^([a-z]{2,3})((?:[-_.][a-z\d]+)*)$/.exec(tag) ?? [];
  if (!first) return undefined;
  const code = twoLetterCode(first);
  return code === 'zh' && /hant|^[-_](?:tw|hk|mo)\b/.test(rest) ? TRADITIONAL : code;
}

/** A language as people type it. */
export const languageTag: z.ZodMiniType<string> = z.transform((input, context) => {
  const tag = typeof input === 'string' ? readLanguageTag(input) : undefined;
  const expected = 'an ISO 639-1 language code such as en, zh or zh-TW';
  if (!tag) context.issues.push({ code: 'custom', input, params: { expected } });
  return tag as string;
});
