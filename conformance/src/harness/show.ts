import { inspect } from 'node:util'

const MAX_LENGTH = 500

/** One short line for a report. Errors give their code and message, and none of a driver's other fields. */
export function show(value: unknown): string {
  const text =
    value instanceof Error
      ? `${(value as { code?: string }).code ?? value.name}: ${value.message}`
      : inspect(value, { depth: 5, breakLength: Infinity, compact: true, maxArrayLength: 6, maxStringLength: 80 })
  const safe = text
    .replace(/(?<=:\/\/)\S*@/g, '')
    .replace(/[\p{Cc}\p{Cf}\p{Mn}\u2028\u2029]/gu, (char) => escaped(char))
  return safe.length > MAX_LENGTH ? `${safe.slice(0, MAX_LENGTH)}…` : safe
}

function escaped(char: string): string {
  return `\\u${char.codePointAt(0)!.toString(16).padStart(4, '0')}`
}
