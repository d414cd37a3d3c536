import { setImmediate as nextTurn } from 'node:timers/promises'

const messages = new Set<string>()

/** The file store tells of a journal that has lost its end by a process warning alone. Others print as they did. */
export function watchForShortened(onFound: (message: string) => void): void {
  const printers = process.listeners('warning')
  process.removeAllListeners('warning').on('warning', (warning: NodeJS.ErrnoException) => {
    if (warning.code !== 'JOURNAL_SHORTENED') for (const print of printers) print(warning)
    else if (!messages.has(warning.message)) {
      messages.add(warning.message)
      onFound(warning.message)
    }
  })
}

/** A sentence for each that has been met so far. */
export async function shortenedJournals(): Promise<string[]> {
  await nextTurn()
  return [...messages]
}
