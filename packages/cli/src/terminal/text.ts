// Control characters steer a terminal, and the bidirectional ones reorder what it shows.
const UNSAFE = /[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu
const UNSAFE_IN_JSON = /[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g

const escaped = (character: string) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`

/** Stored text as one harmless line. */
export function safeLine(text: string): string {
  return text.replace(UNSAFE, (character) =>
    character === '\t' ? '    ' : character === '\n' ? '\\n' : escaped(character),
  )
}

/** One JSON value a line. The extra escapes parse to the same values. */
export function jsonLines(values: readonly unknown[]): string {
  if (values.length === 0) return ''
  const lines = values.map((value) => JSON.stringify(value))
  return `${lines.join('\n').replace(UNSAFE_IN_JSON, escaped)}\n`
}

export function formatTime(epochMs: number): string {
  return new Date(epochMs).toJSON()?.replace(/\.\d+Z$/, 'Z') ?? String(epochMs)
}
