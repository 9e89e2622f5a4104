export const UNKNOWN = "–";

export const count = value => value == null ? UNKNOWN : value.toLocaleString("en-US");

export const plural = (value, noun) => `${count(value)} ${noun}${value === 1 ? "" : "s"}`;

export const percent = (part, whole) => `${whole ? Math.floor(100 * part / whole) : 0}%`;

export const sum = values => values.reduce((total, value) => total + (value ?? 0), 0);

export function bytes(value) {
  if (value == null) return UNKNOWN;
  const power = Math.min(4, Math.floor(Math.log2(Math.max(1, value)) / 10));
  return `${(value / 1024 ** power).toFixed(power ? 1 : 0)} ${["B", "KB", "MB", "GB", "TB"][power]}`;
}

export function duration(millis) {
  const seconds = Math.max(0, millis) / 1000;
  if (seconds < 90) return `${seconds.toFixed(seconds < 10 ? 1 : 0)} s`;
  if (seconds < 5400) return `${Math.round(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.round(seconds / 3600)} h` : `${Math.round(seconds / 86_400)} days`;
}

/** In UTC, as SQL and the logs have it. */
export function time(value) {
  return value == null ? UNKNOWN : new Date(value).toJSON()?.replace("T", " ").slice(0, -5) ?? String(value);
}

/** TOO_FEW_SEGMENTS becomes "Too few segments". */
export const words = code => code.charAt(0) + code.slice(1).toLowerCase().replaceAll("_", " ");
