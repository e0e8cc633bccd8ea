// The properties that the stage or the ground gives a meaning to, however a file spells their names.

/** @import { Item, Property } from "../types.js" */

const ABSENT_AT_ZERO = ["speed", "frames", "spacing"];

/**
 * Gives empty text for one that counts as absent.
 * @param {Item | undefined} item @param {string} meaning
 */
export function valueOf(item, meaning) {
  const value = item?.properties.find((it) => it.meaning === meaning)?.value.trim() ?? "";
  return ABSENT_AT_ZERO.includes(meaning) && Number(value) === 0 ? "" : value;
}

/**
 * A property keeps its place and its spelling, and empty text removes it.
 * @param {Property[]} properties
 * @param {Record<string, string>} values
 */
export function withValues(properties, values) {
  const added = Object.keys(values)
    .filter((meaning) => properties.every((it) => it.meaning !== meaning))
    .map((meaning) => ({ name: meaning, value: "", meaning }));
  return [...properties, ...added].flatMap((property) => {
    const value = property.meaning === null ? undefined : values[property.meaning];
    return value === undefined ? [property] : value === "" ? [] : [{ ...property, value }];
  });
}

/**
 * For showing `Ping_Pong` in a list that has `ping-pong`.
 * @param {string} one @param {string} other
 */
export function areSpeltAlike(one, other) {
  const [a, b] = [one, other].map((it) => it.toLowerCase().replace(/[-_ ]/g, ""));
  return a === b;
}
