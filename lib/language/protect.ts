// Blanks out what must come back byte for byte. The result is as long as the text, so offsets carry over.
// Every pattern is anchored or bounded, or cannot run past its own opener: hostile text takes linear time.

/** Stands for each character of code, a log or a command: what marks a text as technical. */
export const CODE = '\u0001';
/** Stands for each character of any other protected span. */
export const KEPT = '\u0002';

/** Stands for each character of JSON outside a fence. */
export const DATA = '\u0003';

export const isBlanked = (character: string | undefined): boolean =>
  character === CODE || character === KEPT || character === DATA;

const asCode = (span: string): string => CODE.repeat(span.length);
export const asKept = (span: string): string => KEPT.repeat(span.length);

const FENCE = /^[ \t>]*(`{3,20}|~{3,20})[^`\n]*\n[\s\S]*?(?:^[ \t>]*\1[`~]*[ \t]*$|(?![\s\S]))/gm;
const INLINE_CODE = /```[\s\S]*?(?:```|$)|``[^\n]{1,300}?``|`[^`\n]+`/g;
const ELEMENT = /<(code|pre|kbd|samp|script|style)\b[\s\S]*?(?:<\/\1>|$)|<!--[\s\S]*?(?:-->|$)/gi;
const TAG = /<\/?[A-Za-z][^<>\n]*>|\{\{[^{}\n]*\}\}|\$?\{[ -z]*\}/g;
const FORMULA = /\$\$[^$]+\$\$|\$[A-Za-z\\][^$\n]{0,100}\$(?!\d)/g;
const INDENTED_CODE = /(?<=^|\n\r?\n)(?:(?: {4}|\t)(?![ \t]*(?:[-*+•]|\d+[.)]) )[^\n]*(?:\n(?= {4}|\t))?)+/g;
const URL = /(?:\b[a-z][a-z+]{1,15}:\/\/|\bwww\.|\bmailto:)[^\s<>"，。；、）」”]+|(?<=\])\([^\s()]+\)/gi;

const COMMANDS =
  'npm|npx|pnpm|yarn|pip3?|git|docker|kubectl|helm|cargo|curl|wget|sudo|apt|brew|ssh|aws|cdk|gcloud|terraform|' +
  'systemctl|chmod|mkdir|grep|python3?|pytest|conda|guardian';
const MACHINE_LINES = [
  String.raw`[$#] (?:${COMMANDS}) |\$ |>>> |diff --git |@@ `,
  String.raw`at [\w$.<>]+ ?\(|at \S+:\d|File "|Traceback \(|Caused by:|goroutine \d`,
  String.raw`\[?\d{4}-\d\d-\d\d[T ]\d\d:|\[?(?:INFO|WARN|WARNING|DEBUG|ERROR|FATAL|TRACE)\b`,
  String.raw`import [\w{*].{0,200}(?:from ['"]|;)|from [\w.]+ import |(?:const|let|var) \w+ ?[=:]|(?:def|function|func|fn) \w+\(`,
  '(?:SELECT|INSERT INTO|UPDATE|DELETE FROM|CREATE TABLE) |:::',
];
const MACHINE_LINE = new RegExp(String.raw`^[ \t]*(?:${MACHINE_LINES.join('|')}).*`, 'gm');
const COMMAND = new RegExp(String.raw`(?<![\w-])(?:${COMMANDS})(?: [a-z-][!-~]*){1,8}`, 'g');
// "guardian", "yarn" and "cargo" are also words: among other Latin words they are prose.
const AFTER_A_WORD = /[\p{sc=Latin},] $/u;
const ERROR =
  /(?:\b(?:\w{0,40}(?:Error|Exception|Warning)|error|fatal|panic|warning|ERR!|E[A-Z]{4,12})(?:\[\w+\])?[:!] |(?<=(?:报错|報錯|错误|錯誤|异常|提示|日志|输出|エラー|오류|[Оо]шибка)[\p{sc=Han}は]{0,4}[:： ] ?)(?=[A-Za-z]))[ -~]+/gu;
const BLOCK_QUOTE = /^[ \t]*>.*/gm;

// A run of characters that names are made of, if it holds more than plain letters.
const COMPOUND =
  /(?<![\w@#$%&+=~^\\/.:-])(?=[A-Za-z]*[\d_@#$%&+=~^\\/.:(-]|[A-Z]*[a-z]+[A-Z])[\w@#$%&+=~^\\/.:-]+(?:\(\))?/g;
const IDENTIFIER =
  /[A-Za-z\d]_|_[A-Za-z]|::|\(\)|^--?[A-Za-z]|[a-z]=|^[a-z]{2,}[A-Z][a-z]|^[.~]{0,2}\/[A-Za-z.]|\\[A-Za-z]/;
const NAME_OR_NUMBER = /\d|[A-Za-z][.:][A-Za-z]|[a-z][A-Z]|^\.[A-Za-z]|[@#$%&+=~^\\/][A-Za-z]|[A-Za-z][@#$+\\/]/;

function blankCompound(compound: string): string {
  let end = compound.length;
  while (end > 0 && (compound[end - 1] === '.' || compound[end - 1] === ':')) end--;
  const core = compound.slice(0, end);
  if (IDENTIFIER.test(core)) return asCode(core) + compound.slice(end);
  return NAME_OR_NUMBER.test(core) ? asKept(core) + compound.slice(end) : compound;
}

/** Where the object or list that opens at `start` ends. One that was cut short ends with its paragraph. */
function endOfJson(text: string, start: number): number {
  let depth = 0;
  let inString = false;
  for (let at = start; at < text.length; at++) {
    const character = text[at];
    if (character === '\n') {
      if (/^\r?\n[^\s"{}[\]]/.test(text.slice(at + 1, at + 4))) return at;
      inString = false;
    } else if (character === '\\') at++;
    else if (character === '"') inString = !inString;
    else if (inString) continue;
    else if (character === '{' || character === '[') depth++;
    else if ((character === '}' || character === ']') && --depth === 0) return at + 1;
  }
  return text.length;
}

function blankJson(text: string): string {
  const opener = /(?:\[\s{0,40})?\{\s{0,40}["'][^"'\n]{0,100}["'] ?:|\[\s{0,40}"/g;
  let result = '';
  for (let match = opener.exec(text); match; match = opener.exec(text)) {
    opener.lastIndex = endOfJson(text, match.index);
    result += text.slice(result.length, match.index) + DATA.repeat(opener.lastIndex - match.index);
  }
  return result + text.slice(result.length);
}

/** Blanks code, logs, errors, JSON, tags, addresses, identifiers and numbers. */
export function blankLiterals(text: string): string {
  let rest = text;
  if (/[`~]/.test(rest)) rest = rest.replace(FENCE, asCode).replace(INLINE_CODE, asCode);
  if (/[<{[]/.test(rest)) rest = blankJson(rest.replace(ELEMENT, asCode)).replace(TAG, asKept);
  if (/ {4}|\t/.test(rest)) rest = rest.replace(INDENTED_CODE, asCode);
  if (rest.includes('$')) rest = rest.replace(FORMULA, asKept);
  if (rest.includes('>')) rest = rest.replace(BLOCK_QUOTE, asKept);
  if (!/[A-Za-z\d]/.test(rest)) return rest;
  return rest
    .replace(MACHINE_LINE, asCode)
    .replace(ERROR, asCode)
    .replace(URL, asKept)
    .replace(COMMAND, (command, at: number, whole: string) =>
      AFTER_A_WORD.test(whole.slice(Math.max(0, at - 2), at)) ? command : asCode(command),
    )
    .replace(COMPOUND, blankCompound);
}

const QUOTATION =
  /“[^“”\n]*”|„[^„“”\n]*[“”]|"[^"\n]*"|«[^«»\n]*»|「[^「」\n]*」|『[^『』\n]*』|《[^《》\n]*》|‘[^‘’\n]*’|(?<![A-Za-zÀ-ž])'[^'\n]+'(?![A-Za-zÀ-ž])/g;
const GLOSS = /[(（][^()（）\n]{1,120}[)）]|\[[^[\]\n]{1,200}\]|【[^【】\n]{1,120}】/g;

/** Blanks quotations and whatever stands in brackets, or only those of them that `isKept` picks. */
export function blankAsides(text: string, isKept: (aside: string) => boolean = () => true): string {
  const blank = (aside: string): string => (isKept(aside) ? asKept(aside) : aside);
  return text.replace(QUOTATION, blank).replace(GLOSS, blank);
}
