// Whether what a field shows is the text that it was given, as a mask or a formatter would put it.

const MONTHS = "jan feb mar apr may jun jul aug sep oct nov dec".split(" ");

export function essence(text: string): string {
  return text
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s\p{P}\p{Sm}\p{Sc}\u200B\u200E\u200F\u2066-\u2069]/gu, "");
}

/** The number of the month that an English word names; 0 for none. */
export function monthOf(word: string): number {
  return MONTHS.indexOf(word.slice(0, 3).toLowerCase()) + 1;
}

/** What a text may mean as a number, with a point or a comma before its decimals. */
function numbers(text: string): number[] {
  const bare = text
    .replace("−", "-")
    .replace(/[\s'’\p{Sc}%]/gu, "")
    .replace(/(?<=\d)\p{L}{1,3}$|^\p{L}{1,3}(?=-?\d)/u, "");
  const readings = [
    /^[-+]?(\d{1,3}(,\d{2,3})*,\d{3}|\d*)(\.\d+)?$/.test(bare) ? bare.replaceAll(",", "") : "",
    /^[-+]?((\d{1,3}(\.\d{3})+|\d+),\d+|\d{1,3}(\.\d{3})+)$/.test(bare)
      ? bare.replaceAll(".", "").replace(",", ".")
      : "",
  ];
  // Longer runs of digits are codes, and too long for a number to tell apart.
  return readings.filter((each) => /\d/.test(each) && each.length <= 15).map(Number);
}

/** Whether a value is a telephone number with its country's code, in the place of a 0 if that led it. */
function dials(value: string, text: string): boolean {
  const [has, wanted] = [essence(value), essence(text).replace(/^0/, "")];
  if (!/^\+?[\d\s()-]+$/.test(value) || !/^\+?[\d\s().-]+$/.test(text) || /^-|^\d+\.\d+$/.test(text)) return false;
  return wanted.length >= 7 && has.endsWith(wanted) && has.length <= wanted.length + 3;
}

/** Whether a text is a number, and the page has made another of it, as by dropping its sign or its decimal mark. */
export function isAnotherNumber(value: string, text: string): boolean {
  const [amount] = numbers(text);
  // A hyphen after letters is part of a code.
  if (amount === undefined || value === text || /^\p{L}{1,3}\s*-/u.test(value) || /^\p{L}{1,3}\s*-/u.test(text))
    return false;
  return numbers(value).length > 0 && !numbers(value).includes(amount) && !dials(value, text);
}

export function reformats(value: string, text: string): boolean {
  const [has, wanted] = [essence(value), essence(text)];
  if (wanted === "")
    return text.trim() === "" && (has === "" || /^0+$/.test(has) || /^\+\d{1,3}[\s(_)-]*$/.test(value));
  if (isAnotherNumber(value, text)) return false;
  const amount = /\p{L}/u.test(text) ? undefined : numbers(text)[0];
  if (amount !== undefined && numbers(value).includes(amount)) return true;
  if (/^\d+$/.test(wanted)) {
    const groups = (each: string) => each.match(/\d+/g)?.map((group) => group.replace(/^0+/, ""));
    const padded = /^\d+$/.test(has) && String(groups(value)) === String(groups(text));
    return has === wanted || padded || dials(value, text);
  }
  // Separators may come and go, but a symbol such as @ is part of what was said.
  const symbols = text.normalize("NFKC").match(/[@#%&*+=<>!?\p{Sc}]/gu) ?? [];
  return has === wanted && symbols.every((symbol) => value.normalize("NFKC").includes(symbol));
}

/** The numbers of a date or a time, in no order and without its century or the parts that are 0. */
function dateParts(text: string): string {
  const parts = (text.match(/\d+|\p{L}{3,}/gu) ?? []).map((part) =>
    /\d/.test(part) ? Number(part) % 100 : monthOf(part),
  );
  return String(parts.filter(Boolean).sort());
}

/** Whether a field that has been left says the same more fully: a date or a time in its own form, an address with its scheme. */
export function restates(value: string, text: string): boolean {
  if (/^https?:\/\//.test(value) && reformats(value.replace(/^https?:\/\//, ""), text)) return true;
  const isTime = /^\d\d?:00(:00)?$/.test(value) && /^\d\d?(:00)?$/.test(text);
  // Of a date that is all digits, only an ISO one says which is the month, and so may be put in another order.
  const isDate = (each: string) => /^\D*\d{1,4}\W+\w+\W+\d{1,4}\W*$|^[\p{L}\s,]+\d\d?\w*\W+\d{4}$/u.test(each);
  const inOrder = (each: string) => String(each.match(/\d+/g)?.map((part) => Number(part) % 100));
  const reordered = /^\d{4}-|\p{L}{3}/u.test(text) || /^\d{4}-|\p{L}{3}/u.test(value);
  const sameDate = isDate(value) && isDate(text) && (reordered || inOrder(value) === inOrder(text));
  return (isTime || sameDate) && dateParts(value) === dateParts(text);
}
