// Finds lines, and sentences within lines, that are in the wrong language.
import { detect } from './detect.js';
import { areKin } from './languages.js';
import { blankAsides, blankLiterals, DATA } from './protect.js';
import type { Finding, Reply, Wanted } from './reply.js';
import { countWords, familyOf, inFamily, mainScript, type Token, tokenize } from './script.js';

/** Fewer words are a label or a term, unless the reply has nothing else. */
const LEAST_WORDS = 4;
const LEAST_WORDS_ALONE = 3;
/** Within a line that is otherwise right, so many foreign words in a row are a sentence. */
const LEAST_SENTENCE = 7;
/** A title has capitals on at least this share of the words that would take one. */
const TITLE_SHARE = 0.75;
const LONGEST_TITLE = 14;
const SMALL_WORDS =
  /^(?:a|an|the|and|or|but|of|in|on|at|to|for|by|with|from|as|vs|is|de|del|la|le|du|des|et|y|von|van|der)$/;

export const isCapitalized = (text: string, { start }: Token): boolean => {
  const first = text.charAt(start);
  return first !== first.toLowerCase();
};

// "Topic: The Uses of Tea" at the very top is the agent's own heading, not a work that it cites.
const OWN_HEADING = /^[\s#*]{0,8}[A-Z][A-Za-z ]{1,30}: /;

function isTitle(prose: string, tokens: Token[]): boolean {
  if ((tokens[0]?.start ?? 0) <= 8 && OWN_HEADING.test(prose)) return false;
  const telling = tokens.filter(({ start, end }) => !SMALL_WORDS.test(prose.slice(start, end)));
  const capitals = telling.filter((token) => isCapitalized(prose, token)).length;
  return (
    capitals > 1 &&
    capitals >= TITLE_SHARE * telling.length &&
    (capitals === telling.length || tokens.length <= LONGEST_TITLE)
  );
}

/** Splits the tokens wherever `parts` says so of two neighbours. */
export function splitTokens(tokens: Token[], parts: (before: Token, after: Token) => boolean): Token[][] {
  const groups: Token[][] = [];
  let before: Token | undefined;
  for (const token of tokens) {
    if (!before || parts(before, token)) groups.push([token]);
    else groups.at(-1)?.push(token);
    before = token;
  }
  return groups;
}

function byLine({ prose, tokens }: Reply): Token[][] {
  let lineEnd = -1;
  return splitTokens(tokens, (before, after) => {
    if (lineEnd < before.start) lineEnd = (prose.indexOf('\n', before.start) + 1 || prose.length + 1) - 1;
    return after.start > lineEnd;
  });
}

/** The language of the tokens, if they are prose in a language that the reader did not ask for. */
function wrongLanguage(prose: string, tokens: Token[], wanted: Wanted, leastWords: number): string | undefined {
  if (countWords(tokens) < leastWords) return undefined;
  const ownScript = tokens.some((token) => familyOf(token.script) === familyOf(wanted.script));
  const lang = detect(prose, tokens, ownScript ? wanted.lang : undefined);
  if (areKin(lang, wanted.lang) || wanted.allows(lang) || isTitle(prose, tokens)) return undefined;
  return lang;
}

const spanOf = (tokens: Token[], lang: string): Finding => ({
  kind: 'line',
  start: tokens[0]?.start ?? 0,
  end: tokens.at(-1)?.end ?? 0,
  lang,
});

/** The finding, widened to its whole line without the space around it. */
function wholeLine({ text, prose }: Reply, finding: Finding): Finding {
  const start = prose.lastIndexOf('\n', finding.start) + 1;
  const next = prose.indexOf('\n', finding.end);
  const line = text.slice(start, next < 0 ? text.length : next);
  return { ...finding, start: start + line.length - line.trimStart().length, end: start + line.trimEnd().length };
}

const SENTENCE_END = /[.!?]\s|[。！？]/;

/** A line can start in the right language and go on in another of the same script. */
function checkSentences(reply: Reply, line: Token[], wanted: Wanted): Finding[] {
  const { prose } = reply;
  const sentences = splitTokens(
    line,
    (before, after) =>
      after.start - before.end > (before.script === 'latin' ? 1 : 0) &&
      SENTENCE_END.test(prose.slice(before.end, after.start)),
  );
  const wrong = sentences.flatMap((sentence) => {
    const lang = wrongLanguage(prose, sentence, wanted, sentences.length > 1 ? LEAST_SENTENCE : LEAST_WORDS);
    return lang ? [spanOf(sentence, lang)] : [];
  });
  if (wrong.length === 0 && sentences.length > 1 && sentences.every((one) => countWords(one) < LEAST_SENTENCE)) {
    const lang = wrongLanguage(prose, line, wanted, LEAST_WORDS);
    return lang ? [wholeLine(reply, spanOf(line, lang))] : [];
  }
  const whole = wrong.length === sentences.length && wrong[0]?.lang;
  return whole ? [wholeLine(reply, spanOf(line, whole))] : wrong;
}

function checkLine(reply: Reply, line: Token[], wanted: Wanted): Finding[] {
  const { prose } = reply;
  const own = inFamily(line, wanted.script);
  if (own.length === line.length) return checkSentences(reply, line, wanted);
  if (own.length === 0) {
    const lang = wrongLanguage(prose, line, wanted, LEAST_WORDS);
    return lang ? [wholeLine(reply, spanOf(line, lang))] : [];
  }
  const carried = familyOf(mainScript(line) ?? wanted.script) === familyOf(wanted.script);
  const ownLang = wrongLanguage(prose, own, wanted, LEAST_WORDS);
  if (ownLang) return [wholeLine(reply, spanOf(line, ownLang))];
  const isOwn = (token: Token): boolean => familyOf(token.script) === familyOf(wanted.script);
  return splitTokens(line, (before, after) => isOwn(before) !== isOwn(after)).flatMap((run) => {
    const lang = !run.some(isOwn) && wrongLanguage(prose, run, wanted, carried ? LEAST_SENTENCE : LEAST_WORDS + 1);
    return lang ? [spanOf(run, lang)] : [];
  });
}

/** Lines too short to judge one by one can still add up to a reply in the wrong language. */
function checkWhole(reply: Reply, lines: Token[][], wanted: Wanted): Finding[] {
  const own = inFamily(reply.tokens, wanted.script).length;
  if (own > 0 && own < reply.tokens.length) return [];
  const lang = wrongLanguage(reply.prose, reply.tokens, wanted, own > 0 ? LEAST_SENTENCE : LEAST_WORDS_ALONE);
  return lang ? lines.map((line) => wholeLine(reply, spanOf(line, lang))) : [];
}

/** Checks a protected stretch that is the agent's own wording all the same. It is reported, and never changed. */
function checkPassage(passage: string, start: number, wanted: Wanted): Finding[] {
  const prose = blankAsides(blankLiterals(passage));
  const lang = wrongLanguage(prose, tokenize(prose), wanted, LEAST_WORDS + 1);
  return lang ? [{ kind: 'line', start, end: start + passage.length, lang }] : [];
}

const JSON_SPAN = new RegExp(`${DATA}+`, 'g');
const JSON_STRING = /"((?:[^"\\\n]|\\.)*)"?( ?:)?/g;
const MACHINE_KEY = /err|message|msg|detail|reason|stack|log|status|output|command|query|code|prompt/i;

/** JSON that an agent wrote as its answer, as against the output of a program that it passes on. */
function checkJson({ text, readable }: Reply, wanted: Wanted): Finding[] {
  return [...readable.matchAll(JSON_SPAN)].flatMap(({ 0: span, index }) => {
    let key = '';
    return [...text.slice(index, index + span.length).matchAll(JSON_STRING)].flatMap((match) => {
      const [, value = '', colon] = match;
      if (colon) key = value;
      return colon || MACHINE_KEY.test(key) ? [] : checkPassage(value, index + match.index + 1, wanted);
    });
  });
}

// A bracket that opens a line glosses nothing.
const REMARK = /^\(([^()\n]+)\)/gm;

export function findWrongLines(reply: Reply, wanted: Wanted, detected: string): Finding[] {
  const lines = byLine(reply);
  const asWanted = areKin(detected, wanted.lang);
  const findings = lines.flatMap((line) => checkLine(reply, line, wanted));
  return [
    findings.length > 0 || asWanted ? findings : checkWhole(reply, lines, wanted),
    asWanted && lines.length > 0 ? [] : checkJson(reply, wanted),
    [...reply.readable.matchAll(REMARK)].flatMap(({ 1: remark = '', index }) =>
      checkPassage(remark, index + 1, wanted),
    ),
  ].flat();
}
