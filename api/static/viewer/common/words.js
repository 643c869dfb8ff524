// The phrases that several panels share.

export const figure = (number) => number.toLocaleString("en", { maximumFractionDigits: 1 });

export const counted = (number, noun) => `${figure(number)} ${noun}${number === 1 ? "" : "s"}`;

export function where(at) {
  if (Array.isArray(at)) return at.map((each) => figure(Number(each))).join(", ");
  return at.from ? `${figure(Number(at.miles))} miles from ${at.from} toward ${at.to}` : at;
}

export const placed = (at) => `${at.from ? "" : "at "}${where(at)}`;

/** The status and stock of a unit, a place or a side. One that others carry food for does not list what it lacks. */
export const condition = ({ status, stock, days_of_food: days = null }) => [
  ...status.map((each) => each.replaceAll("-", " ")),
  ...Object.entries(stock).filter(([item, amount]) => amount || !(days && item === "rations")).map(([item, amount]) => `${item} ${figure(amount)}`),
  ...(days === null ? [] : [`food for ${counted(Math.floor(10 * days) / 10, "day")}`]),
];

/** Stats, or the values of house rules: each is a figure, a word, a list or a table. */
export function named(values) {
  function worded(value) {
    if (Array.isArray(value)) return value.map(worded).join(", ");
    return value instanceof Object ? `(${named(value).join(", ")})` : value?.toLocaleString("en");
  }
  return Object.entries(values).map(([name, value]) => `${spaced(name)} ${worded(value)}`);
}

export const comment = ({ order, reason }) => `"${order}": ${reason}`;

export const spaced = (name) => name.replace(/[-_]/g, " ");

export const capital = (words) => words.charAt(0).toUpperCase() + words.slice(1);

export const listed = (names) => new Intl.ListFormat("en-GB").format(names);

export const moment = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

const PHASES = {
  closed: "is being resolved",
  waiting: "waits for the table",
  review: "is held for review",
  between: "is over",
  ended: "was the last",
};

/** Where a campaign stands, from its summary. */
export function standing({ turn, phase, to_play: toPlay, deadline, pause }) {
  return [
    `turn ${turn} ${PHASES[phase] ?? `is ${phase}`}`,
    toPlay && phase === "open" && `${toPlay} to play`,
    deadline && `orders by ${moment(deadline)}`,
    pause && `paused until ${moment(pause.until)}`,
  ].filter(Boolean).join(" · ");
}
