// Over HTTP/1.1 a browser gives all tabs of a site six connections. Four of them may be held, and other tabs poll.
const SLOTS = {
  wait: ['journal-chat-wait-1', 'journal-chat-wait-2'],
  stream: ['journal-chat-stream-1', 'journal-chat-stream-2'],
}

/** Between two polls while an answer is under way. */
export const BUSY_MS = 100

/** Gives the function that frees it, or nothing if all are taken, or the page is not secure and so has no locks. */
export async function holdConnection(purpose: keyof typeof SLOTS): Promise<(() => void) | undefined> {
  const locks = globalThis.navigator?.locks
  if (typeof window === 'undefined' || !locks) return undefined
  for (const name of SLOTS[purpose]) {
    const free = await new Promise<(() => void) | undefined>((resolve) => {
      const hold = (lock: unknown) => (lock ? new Promise<void>((free) => resolve(free)) : resolve(undefined))
      // A sandboxed frame is refused its locks.
      locks.request(name, { ifAvailable: true }, hold).catch(() => resolve(undefined))
    })
    if (free) return free
  }
  return undefined
}
