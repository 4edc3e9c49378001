// Numbers and names, as people read them.

export const oneDecimal = (number) => number.toFixed(1);

export const whole = (number) => number.toLocaleString("en");

export const counted = (count, one, many = `${one}s`) => `${whole(count)} ${count === 1 ? one : many}`;

/** "left_oblique" as "Left oblique". For our own identifiers, never for a file's or an object's name. */
export const inWords = (id) => id.charAt(0).toUpperCase() + id.slice(1).replaceAll("_", " ");

/** Browsers pick a font and the places for line breaks by the language. */
export function languageOf(text) {
  const chinese = text.match(/\p{Script=Han}/gu)?.length ?? 0;
  return chinese > text.length / 5 ? "zh" : null;
}
